#include "clblast/kernels/gemm/cpu_direct_native.h"

#include <algorithm>
#include <cstring>

#include "clblast/kernels/common/native.h"
#include "clblast/kernels/gemm/cpu_direct_layout.h"

namespace clblast::internal {
namespace {

template <typename Real>
struct Product {
  static Product From(NativeArguments arguments) {
    const auto l = arguments.NextValue<DirectLayout>();
    const auto place = [&](const Placement& at) {
      return StridedMatrix<Real>{arguments.NextBuffer<Real>() + at.offset,
                                 at.row_stride, at.column_stride};
    };
    return {place(l.a),
            place(l.b),
            place(l.c),
            l.m,
            l.n,
            l.k,
            arguments.NextValue<Real>(),
            arguments.NextValue<Real>()};
  }

  Product Rows(Index first, Index count) const {
    return {a.From(first, 0), b, c.From(first, 0), count, n, k, alpha, beta};
  }
  Product Columns(Index first, Index count) const {
    return {a, b.From(0, first), c.From(0, first), m, count, k, alpha, beta};
  }

  void Update(Real& element, Real sum) const {
    element = beta == 0 ? alpha * sum : alpha * sum + beta * element;
  }

  StridedMatrix<Real> a, b, c;
  Index m, n, k;
  Real alpha, beta;
};

// Calls `multiply` for each tile of a product whose tiles are all of one size.
template <int kBytes, typename Real, typename Multiply>
void ForEachTile(const Product<Real>& product, Index max_rows,
                 Index max_columns, Multiply multiply) {
  WithRegisters<kBytes>::Run([&] {
    const Product<Real> p = product;
    const Index rows = std::min(p.m, max_rows);
    const Index columns = std::min(p.n, max_columns);
    for (Index column = 0; column < p.n; column += max_columns) {
      for (Index row = 0; row < p.m; row += max_rows) {
        multiply(p.Columns(column, columns).Rows(row, rows));
      }
    }
  });
}

// Calls `multiply` for the whole steps of `size`, and then for the rest.
template <typename Multiply>
void WholeStepsAndRest(Index size, Index step, Multiply multiply) {
  const Index whole = size / step * step;
  if (whole > 0) multiply(0, whole);
  if (whole < size) multiply(whole, size - whole);
}

// Into a C whose rows are not neighbours.
template <typename Real>
[[gnu::noinline]] void Scatter(const StridedMatrix<Real>& results, Index rows,
                               Index columns, Real beta,
                               StridedMatrix<Real> c) {
  for (Index j = 0; j < columns; ++j) {
    const Real* from = &results(0, j);
    Real* to = &c(0, j);
    _Pragma("GCC unroll 4") for (Index i = 0; i < rows;
                                 ++i, to += c.row_stride) {
      *to = beta == 0 ? from[i] : from[i] + beta * *to;
    }
  }
}

// A's columns lie in memory, and a sum is a vector of C's rows.
template <typename Real, int kBytes>
class DownColumns {
 public:
  static void Run(NativeArguments arguments) {
    const auto p = Product<Real>::From(arguments);
    WholeStepsAndRest(p.n, 6, [&](Index first, Index count) {
      const Product<Real> part = p.Columns(first, count);
      if (count == 1) return MultiplyColumns<1>(part);
      return count <= 3 ? MultiplyColumns<3>(part) : MultiplyColumns<6>(part);
    });
  }

 private:
  static constexpr int kMaxLanes = kBytes / sizeof(Real);

  template <int kColumns>
  static void MultiplyColumns(const Product<Real>& p) {
    // The sums fill up to three quarters of the registers.
    constexpr int kVectors = kBytes < 64 && kColumns > 3 ? 2 : 4;
    WholeStepsAndRest(p.m, kVectors * kMaxLanes, [&](Index first, Index count) {
      MultiplyTiles<kMaxLanes, kVectors, kColumns>(p.Rows(first, count));
    });
  }

  // With the fewest and longest vectors that fit the rows.
  template <int kLanes, int kVectors, int kColumns>
  static void MultiplyTiles(const Product<Real>& p) {
    if constexpr (kLanes > 1) {
      if (p.m < kLanes) {
        return MultiplyTiles < kLanes / 2, kLanes == 2 ? 1 : 2, kColumns > (p);
      }
    }
    if constexpr (kVectors > 1) {
      if (p.m <= (kVectors - 1) * kLanes) {
        return MultiplyTiles<kLanes, kVectors - 1, kColumns>(p);
      }
    }
    ForEachTile<kBytes>(p, kVectors * kLanes, kColumns, [](const auto& tile) {
      MultiplyTile<kLanes, kVectors, kColumns>(tile);
    });
  }

  // The last vector ends with the rows, and so may overlap the one before.
  // Columns that the tile lacks repeat its last, and are never stored.
  template <int kLanes, int kVectors, int kColumns>
  static void MultiplyTile(const Product<Real>& p) {
    const auto at = [&](Real* column, int i) -> Unaligned<Real, kLanes>& {
      return VectorAt<kLanes>(column +
                              (i + 1 < kVectors ? i * kLanes : p.m - kLanes));
    };
    Lanes<Real, kLanes> sums[kColumns][kVectors];
    const Real* factors[kColumns];
    Unroll<kColumns>([&](auto j) {
      factors[j] = &p.b(0, j < p.n ? j : p.n - 1);
      Unroll<kVectors>([&](auto i) { sums[j][i] = Lanes<Real, kLanes>(); });
    });
    Real* terms = p.a.data;
    for (Index left = p.k, l = 0; left > 0; --left) {
      Unroll<kColumns>([&](auto j) {
        Unroll<kVectors>(
            [&](auto i) { sums[j][i] += at(terms, i).lanes * factors[j][l]; });
      });
      terms += p.a.column_stride;
      l += p.b.row_stride;
    }

    Real results[kColumns][kVectors * kLanes];
    const bool scatters = p.c.row_stride != 1;
    const bool adds = p.beta != 0 && !scatters;
    Real* column = scatters ? results[0] : p.c.data;
    const Index stride = scatters ? kVectors * kLanes : p.c.column_stride;
    Unroll<kColumns>([&](auto j) {
      if (j >= p.n) return;
      Unroll<kVectors>([&](auto i) { sums[j][i] *= p.alpha; });
      // All of a column is read before any of it is written.
      if (adds) {
        Unroll<kVectors>(
            [&](auto i) { sums[j][i] += p.beta * at(column, i).lanes; });
      }
      Unroll<kVectors>([&](auto i) { at(column, i).lanes = sums[j][i]; });
      column += stride;
    });
    if (scatters) Scatter({results[0], 1, stride}, p.m, p.n, p.beta, p.c);
  }
};

// A's rows and B's columns lie in memory, and a sum is one element's terms,
// spread over the lanes.
template <typename Real, int kBytes>
class AlongK {
 public:
  static void Run(NativeArguments arguments) {
    const auto p = Product<Real>::From(arguments);
    WholeStepsAndRest(p.m, kRows, [&](Index row, Index rows) {
      WholeStepsAndRest(p.n, 3, [&](Index column, Index columns) {
        const Product<Real> part = p.Rows(row, rows).Columns(column, columns);
        if (columns == 1) return MultiplyTiles<kMaxLanes, 1>(part);
        return columns == 2 ? MultiplyTiles<kMaxLanes, 2>(part)
                            : MultiplyTiles<kMaxLanes, 3>(part);
      });
    });
  }

 private:
  static constexpr int kMaxLanes = kBytes / sizeof(Real);
  static constexpr int kRows = 4;

  // With the longest vectors that pay for adding their lanes up.
  template <int kLanes, int kColumns>
  static void MultiplyTiles(const Product<Real>& p) {
    if constexpr (kLanes > 1) {
      if (p.k < 2 * kLanes) return MultiplyTiles<kLanes / 2, kColumns>(p);
    }
    ForEachTile<kBytes>(p, kRows, kColumns, [](const auto& tile) {
      Lanes<Real, kLanes> sums[kRows * kColumns];
      Unroll<kRows * kColumns>(
          [&](auto e) { sums[e] = Lanes<Real, kLanes>(); });
      // Rows that the tile lacks repeat its last, and are never stored.
      Real* rows[kRows];
      Unroll<kRows>(
          [&](auto i) { rows[i] = &tile.a(i < tile.m ? i : tile.m - 1, 0); });
      AddTermsFrom<kLanes, kColumns>(0, tile, rows, sums);
    });
  }

  // What is left takes vectors of half the length.
  template <int kLanes, int kColumns>
  static void AddTermsFrom(Index first, const Product<Real>& p,
                           Real* const* rows, Lanes<Real, kLanes>* sums) {
    for (; first + kLanes <= p.k; first += kLanes) {
      Unroll<kRows * kColumns>([&](auto e) {
        sums[e] += VectorAt<kLanes>(rows[e / kColumns] + first).lanes *
                   VectorAt<kLanes>(&p.b(0, e % kColumns) + first).lanes;
      });
    }
    if constexpr (kLanes > 1) {
      Lanes<Real, kLanes / 2> folded[kRows * kColumns];
      Unroll<kRows * kColumns>([&](auto e) {
        const Lanes<Real, kLanes> sum = sums[e];
        Lanes<Real, kLanes / 2> halves[2];
        std::memcpy(halves, &sum, sizeof sum);
        folded[e] = halves[0] + halves[1];
      });
      AddTermsFrom<kLanes / 2, kColumns>(first, p, rows, folded);
    } else {
      Unroll<kRows * kColumns>([&](auto e) {
        if (e / kColumns >= p.m) return;
        p.Update(p.c(e / kColumns, e % kColumns), sums[e]);
      });
    }
  }
};

}  // namespace

NativeKernel NativeDirectGemm(const Planner& planner, bool is_along_k,
                              double cycles) {
  // The OpenCL kernel has masks for its edges, and all of the cores.
  if (cycles > 5 * kNativeLeadCycles) return nullptr;
  return is_along_k ? NativeKernelFor<AlongK, 64>(planner)
                    : NativeKernelFor<DownColumns, 64>(planner);
}

}  // namespace clblast::internal
