// Copies chunks of 16-bit elements from anywhere, through registers, in place
// of the instruction's own copies.

#include "clblast/kernels/common/unaligned.cl"

#define HeldChunk HeldWords
#define CopyChunk(to, from, bytes, held) LoadWords(from, bytes, held)
#define LandChunk(to, held) (*(local uint4*)(to) = ChunkOf(held))
