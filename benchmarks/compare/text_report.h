// Prints results as an aligned table, each row at once.

#ifndef CLBLAST_BENCHMARKS_COMPARE_TEXT_REPORT_H_
#define CLBLAST_BENCHMARKS_COMPARE_TEXT_REPORT_H_

#include <map>
#include <string>
#include <vector>

#include "benchmarks/compare/summary.h"

namespace clblast::benchmarks {

class TextReport {
 public:
  // The rows set the width of the first column.
  TextReport(std::map<Role, std::string> libraries,
             const std::vector<Row>& rows);

  void PrintHeading() const;
  void PrintRow(const Measured& measured) const;
  void PrintSummary(const Summary& summary) const;
  void PrintFirstCall(const Case& test, const Result& result) const;

 private:
  std::string Failures(const Result& result) const;

  std::map<Role, std::string> libraries_;
  int name_width_ = 4;
};

// With a line end, and unbuffered.
void PrintLine(const std::string& line);

}  // namespace clblast::benchmarks

#endif  // CLBLAST_BENCHMARKS_COMPARE_TEXT_REPORT_H_
