// The order in which candidates are tried. It knows nothing of devices or time:
//
//   Search search(spaces, current);
//   search.Report(current, Measure(current));
//   while (const Setting* next = search.Next()) search.Report(*next,
//   Measure(*next));
//
// It tries one member of every space, which is how it finds another variant.
// Then it tries what is nearest to the best so far, and keeps going the way
// that has helped. A space far behind the leader waits until that is exhausted.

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
    Point center;  // The best member so far, or else where to begin.
    std::vector<int> heading;  // The step that led to it.
    double best_seconds = std::numeric_limits<double>::infinity();
  };

  Area* ChooseArea();

  std::vector<Area> spaces_;
  std::size_t turn_ = 0;
};

}  // namespace clblast::internal

#endif  // CLBLAST_TUNING_SEARCH_H_
