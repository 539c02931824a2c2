// Loads a chunk of up to eight 16-bit elements from anywhere. It comes in
// aligned words, and is shifted into place in a second step, so that nothing
// waits for a load before then.

#include "clblast/kernels/common/value.cl"

typedef struct {
  uint words[4];  // Those that end within the chunk.
  uint last;      // Its last element, if that starts a word.
  uint bounds;    // The bytes before it, plus 4 times those up to its end.
} HeldWords;

INLINE void LoadWords(const global void* from, int bytes, HeldWords* held) {
  // The two bytes before it are in the buffer if they are in the same word.
  const uint skipped = (size_t)from & 2;
  const uint end = bytes > 0 ? skipped + bytes : 0;
  const global uchar* first = (const global uchar*)from - skipped;
  UNROLL for (int i = 0; i < 4; ++i) {
    held->words[i] = 4 * i + 4 <= end ? ((const global uint*)first)[i] : 0;
  }
  held->last = end % 4 != 0 ? *(const global ushort*)(first + end - 2) : 0;
  held->bounds = skipped + 4 * end;
}

// The chunk, and then zeros.
INLINE uint4 ChunkOf(const HeldWords* held) {
  uint words[5];
  UNROLL for (int i = 0; i < 5; ++i) {
    words[i] = i == held->bounds / 16 ? held->last : i < 4 ? held->words[i] : 0;
  }
  const uint4 low = (uint4)(words[0], words[1], words[2], words[3]);
  return convert_uint4(upsample((uint4)(low.yzw, words[4]), low) >>
                       8 * (held->bounds & 2));
}
