// The panel family: the parts of the factorisations that go column by column,
// and so are no work for GEMM. Pivots, tau and info stay on the device. Each is
// a matrix of one column, with an entry for each of a batch.

#ifndef CLBLAST_KERNELS_PANEL_PANEL_H_
#define CLBLAST_KERNELS_PANEL_PANEL_H_

#include "clblast/kernels/planner.h"

namespace clblast::internal {

// Some columns of a matrix, from its diagonal down. There are at least as many
// rows.
struct Panel {
  enum Kind { kLu, kQr };

  Kind kind;
  MatrixView a;
  MatrixView scalars;  // The pivot or the tau of each column.
  // For LU. Pivots and info count from the corner of the whole matrix, which
  // is `first` columns away. The first panel sets info, and later ones leave it
  // unless it is zero.
  MatrixView info = {};  // NOLINT(readability-redundant-member-init)
  Index first = 0;
  Index batch_count = 1;
};

// The most columns that AppendPanel() takes of such a panel.
Index PanelWidth(const Planner& planner, const Panel& panel);

// As LAPACK's getf2 or geqr2.
void AppendPanel(const Planner& planner, const Panel& panel);

// The columns of every panel of Cholesky's factor, but the last.
Index CholeskyWidth(const Planner& planner);

// Factors the panel from column `first` on of the lower triangle `a`, which the
// earlier ones have left. Its diagonal block may be stored only along with the
// next panel. `info` is as for LU.
void AppendCholeskyPanel(const Planner& planner, const MatrixView& a,
                         const MatrixView& info, Index first,
                         Index batch_count);

enum class Order { kForwards, kBackwards };

// Swaps row `first` + i of `a` with row pivots[i] - 1, for each i in turn. A
// pivot that names no row swaps nothing.
void AppendRowSwaps(const Planner& planner, const MatrixView& a,
                    const MatrixView& pivots, Index first, Order order,
                    Index batch_count);

// info = the place of the first zero on the diagonal, from 1, or else 0. Only
// this takes a matrix that is empty.
void AppendFindZero(const Planner& planner, const MatrixView& a,
                    const MatrixView& info, Index batch_count);

// a[i, i] = 1 / tau[i], which is infinite for a tau of zero.
void AppendReciprocals(const Planner& planner, const MatrixView& tau,
                       const MatrixView& a);

// A launch of every program that the functions above can use.
void AppendEveryPanel(const Planner& planner, DataType type);

}  // namespace clblast::internal

#endif  // CLBLAST_KERNELS_PANEL_PANEL_H_
