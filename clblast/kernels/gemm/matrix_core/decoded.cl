// The main loop's turn for an A of another type than B's 16 bits. Lanes decode
// it straight into their fragments, a pair of runs at a time. So an instruction
// gets steps of k that are not neighbours, which is as good if B's are the
// same. Its file says which lanes have what of A:
//
//   ROW_LANES       how many share a row
//   PlaceOfLane()   a lane's first row, and its number among those lanes
//
// A lane's other rows, if it has any, divide MMA_M evenly. LoadB() must let
// each lane have a `p` of its own.

// Rounds two floats to a word of elements. An instruction's file may know
// better.
#ifndef TO_ELEMENTS
#define TO_ELEMENTS(x, y) upsample(ToElement(y), ToElement(x))
#endif

// What a lane's fragment has of one row, and its rows in the whole sub-tile.
#define LANE_STEPS (MMA_K / ROW_LANES)
#define FRAGMENT_ROWS (int)(sizeof(FragmentA) / sizeof(Element) / LANE_STEPS)
#define LANE_ROWS (MMAS_M * FRAGMENT_ROWS)

INLINE void ToWords(float16 x, uint* words) {
  float each[RUN_LENGTH];
  vstore16(x, 0, each);
  UNROLL for (int i = 0; i < RUN_LENGTH / 2; ++i) {
    words[i] = TO_ELEMENTS(each[2 * i], each[2 * i + 1]);
  }
}

// One run of each of a lane's rows, by the steps of B from `p` on.
INLINE void MultiplyRuns(uint words[LANE_ROWS][RUN_LENGTH / 2], Staged b,
                         int column, int p, Strip accumulators[STRIPS],
                         local uint* exchange) {
  UNROLL for (int q = 0; q < RUN_LENGTH; q += LANE_STEPS) {
    Fragments f;
    UNROLL for (int i = 0; i < MMAS_M; ++i) {
      union {
        uint words[FRAGMENT_ROWS][LANE_STEPS / 2];
        FragmentA whole;
      } a;
      UNROLL for (int e = 0; e < FRAGMENT_ROWS * LANE_STEPS / 2; ++e) {
        const int row = e / (LANE_STEPS / 2), word = e % (LANE_STEPS / 2);
        a.words[row][word] = words[i * FRAGMENT_ROWS + row][q / 2 + word];
      }
      f.a[i] = a.whole;
    }
    // LoadB() adds the lane's usual place.
    UNROLL for (int j = 0; j < MMAS_N; ++j) {
      f.b[j] =
          LoadB(b, column + j * MMA_N, p + q - PlaceOfLane().y * LANE_STEPS);
    }
    MultiplyFragments(f, accumulators, exchange);
  }
}

// The stage from step `first` on. Past the end of k, both operands are zeros.
INLINE void MultiplyDecoded(Task task, local Element* stage, int2 corner,
                            int first, Strip accumulators[STRIPS],
                            local uint* exchange) {
  const local EncodedStage* a = (const local EncodedStage*)stage;
  const int row = corner.x + PlaceOfLane().x;
  // In two turns, the decoders' choices by the pair are mostly constants.
#if ROW_LANES == 4 && !defined(STAND_IN)
  UNROLL
#else
  NO_UNROLL
#endif
  for (uint turn = 0; turn < TILE_K / (2 * RUN_LENGTH); turn += ROW_LANES) {
    const uint pair = turn + PlaceOfLane().y;
    UNROLL for (int which = 0; which < 2; ++which) {
      uint words[LANE_ROWS][RUN_LENGTH / 2];
      UNROLL for (int i = 0; i < LANE_ROWS; ++i) {
        const local uchar* line =
            StagedLine(task, a, row + i * (MMA_M / FRAGMENT_ROWS), first);
        ToWords(DecodeOfPair(line, pair, which), words[i]);
      }
      MultiplyRuns(words, StagedB(task, stage), corner.y,
                   which * (TILE_K / 2) + pair * RUN_LENGTH, accumulators,
                   exchange);
    }
  }
}
