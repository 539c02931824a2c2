// The order in which candidates are tried. It knows nothing of devices or time:
//
//   Search search(spaces, current);
//   search.Report(current, Measure(current));
//   while (const Setting* next = search.Next()) search.Report(*next,
//   Measure(*next));
//
// It tries the middle of every space, which is how it finds another variant,
// and the member nearest to the current setting. Then it tries what is nearest
// to the best so far, and keeps going the way that has helped. The space with
// the best time has the turn, until it has long been fruitless.

#ifndef CLBLAST_TUNING_SEARCH_H_
#define CLBLAST_TUNING_SEARCH_H_

#include <cstddef>
#include <limits>
#include <optional>
#include <vector>

#include "clblast/database/kernel_names.h"

namespace clblast::internal {

class Search {
 public:
  Search(std::vector<std::vector<Candidate>> spaces, const Setting& current);

  // The members of all spaces, and the spaces.
  std::size_t size() const;
  std::size_t space_count() const { return spaces_.size(); }

  // Null when everything has been reported.
  const Setting* Next();

  // A candidate that has failed takes infinitely long.
  void Report(const Setting& setting, double seconds);

 private:
  struct Area {
    std::vector<Candidate> members;
    std::vector<bool> is_tried;
    std::size_t tried = 0;
    std::vector<Point> seeds;  // Where to begin, from the last to the first.
    int fruitless = 0;         // The tries since the best.
    Point center;              // The best member so far.
    std::vector<int> heading;  // The step that led to it.
    double best_seconds = std::numeric_limits<double>::infinity();
  };

  Area* ChooseArea();

  std::vector<Area> spaces_;
};

}  // namespace clblast::internal

#endif  // CLBLAST_TUNING_SEARCH_H_
