// C = alpha A B + beta C for square matrices, with the tuning parameters of CLBlast's Xgemm.
//
//   tilecast kernel gemm.comp --groups 1024/MWG,1024/NWG --push 1024,2,2 -D VWM=4 -D VWN=4
//       --vary MWG=32,64,128 --vary NWG=32,64,128
//
// A workgroup of MDIMC x NDIMC threads owns an MWG x NWG tile of C. With GEMMK=0, A is stored as
// A[k][m] and B as B[k][n], and each k adds an outer product. With GEMMK=1, the second matrix is
// stored as B[n][k], and each step takes KREG values of k.
#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require
#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require
#extension GL_EXT_shader_16bit_storage : require

#include "gemm_parameters.glsl"

layout(local_size_x = MDIMC, local_size_y = NDIMC) in;

layout(push_constant) uniform Arguments {
  uint size;
  float alpha;
  float beta;
};

layout(binding = 0) readonly buffer MatrixA { PieceM a[]; };
layout(binding = 1) readonly buffer MatrixB { PieceN b[]; };
layout(binding = 2) buffer MatrixC { PieceM c[]; };

const uint kThreads = MDIMC * NDIMC;
const uint kPiecesM = MWG / MDIMC / PIECE_M;  // of one thread
const uint kRows = NWG / NDIMC;

#if SA
shared PieceM staged_a[KWG * MWG / PIECE_M];
#endif
#if SB
shared PieceN staged_b[KWG * NWG / PIECE_N];
#endif

// Where in a tile's row a thread's piece lies. Its vectors are adjacent, or interleaved with those
// of the other threads.
#define PLACE(piece, thread, threads, row_pieces, vector_pieces, interleaved)            \
  (interleaved != 0 ? (thread) * (vector_pieces) + ((piece) % (vector_pieces) +          \
                          (piece) / (vector_pieces) * (vector_pieces) * (threads))       \
                    : (thread) * ((row_pieces) / (threads)) + (piece))
#define PLACE_M(piece, thread, threads) \
  PLACE(piece, thread, threads, MWG / PIECE_M, VWM / PIECE_M, STRM)
#define PLACE_N(piece, thread, threads) \
  PLACE(piece, thread, threads, NWG / PIECE_N, VWN / PIECE_N, STRN)

// Copies KWG rows of a tile, with the threads rearranged `width` wide.
#define STAGE(staged, matrix, first, pitch, row_pieces, width, PLACE_OF)                    \
  [[unroll]] for (uint piece = 0; piece < (row_pieces) / (width); ++piece) {                \
    [[unroll]] for (uint step = 0; step < KWG / (kThreads / (width)); ++step) {             \
      const uint row = gl_LocalInvocationIndex / (width) * (KWG / (kThreads / (width)));    \
      const uint place = PLACE_OF(piece, gl_LocalInvocationIndex % (width), (width));       \
      staged[row * (row_pieces) + place + step * (row_pieces)] =                            \
          matrix[(first) + (block + row + step) * (pitch) + place];                         \
    }                                                                                       \
  }

void main() {
  const uvec2 thread = gl_LocalInvocationID.xy;
  const uint pitch_m = size / PIECE_M;
  const uint pitch_n = size / PIECE_N;
  const uint first_m = gl_WorkGroupID.x * (MWG / PIECE_M);
  const uint first_n = gl_WorkGroupID.y * (NWG / PIECE_N);

  PieceM sums[kRows][kPiecesM];
  [[unroll]] for (uint row = 0; row < kRows; ++row) {
    [[unroll]] for (uint m = 0; m < kPiecesM; ++m) sums[row][m] = PieceM(0);
  }

#if GEMMK == 0
  for (uint block = 0; block < size; block += KWG) {
#if SA
    STAGE(staged_a, a, first_m, pitch_m, MWG / PIECE_M, MDIMA, PLACE_M)
#endif
#if SB
    STAGE(staged_b, b, first_n, pitch_n, NWG / PIECE_N, NDIMB, PLACE_N)
#endif
#if SA || SB
    barrier();
#endif
    [[dont_unroll]] for (uint k = 0; k < KWG; k += KWI) {
      [[unroll]] for (uint step = 0; step < KWI; ++step) {
        PieceM from_a[kPiecesM];
        [[unroll]] for (uint m = 0; m < kPiecesM; ++m) {
#if SA
          from_a[m] = staged_a[k * (MWG / PIECE_M) + PLACE_M(m, thread.x, MDIMC) +
                               step * (MWG / PIECE_M)];
#else
          from_a[m] = a[(block + k + step) * pitch_m + first_m + PLACE_M(m, thread.x, MDIMC)];
#endif
        }
        PieceN from_b[kRows / PIECE_N];
        [[unroll]] for (uint n = 0; n < kRows / PIECE_N; ++n) {
#if SB
          from_b[n] = staged_b[k * (NWG / PIECE_N) + PLACE_N(n, thread.y, NDIMC) +
                               step * (NWG / PIECE_N)];
#else
          from_b[n] = b[(block + k + step) * pitch_n + first_n + PLACE_N(n, thread.y, NDIMC)];
#endif
        }
        [[unroll]] for (uint row = 0; row < kRows; ++row) {
          [[unroll]] for (uint m = 0; m < kPiecesM; ++m) {
            sums[row][m] += from_a[m] * PART_N(from_b[row / PIECE_N], row % PIECE_N);
          }
        }
      }
    }
#if SA || SB
    barrier();
#endif
  }
#else
  const uint first_row = gl_GlobalInvocationID.y * kRows;
  for (uint k = 0; k < size; k += KREG) {
    PieceM from_a[KREG][kPiecesM];
    [[unroll]] for (uint step = 0; step < KREG; ++step) {
      [[unroll]] for (uint m = 0; m < kPiecesM; ++m) {
        from_a[step][m] = a[(k + step) * pitch_m + gl_GlobalInvocationID.x * kPiecesM + m];
      }
    }
    PieceN from_b[kRows][KREG / PIECE_N];
    [[unroll]] for (uint row = 0; row < kRows; ++row) {
      [[unroll]] for (uint piece = 0; piece < KREG / PIECE_N; ++piece) {
        from_b[row][piece] = b[(first_row + row) * pitch_n + k / PIECE_N + piece];
      }
    }
    [[unroll]] for (uint row = 0; row < kRows; ++row) {
      [[unroll]] for (uint step = 0; step < KREG; ++step) {
        [[unroll]] for (uint m = 0; m < kPiecesM; ++m) {
          sums[row][m] += from_a[step][m] * PART_N(from_b[row][step / PIECE_N], step % PIECE_N);
        }
      }
    }
  }
#endif

  barrier();
  [[unroll]] for (uint row = 0; row < kRows; ++row) {
#if GEMMK == 0
    const uint n = (first_n + PLACE_N(row / PIECE_N, thread.y, NDIMC)) * PIECE_N + row % PIECE_N;
#else
    const uint n = first_row + row;
#endif
    [[unroll]] for (uint m = 0; m < kPiecesM; ++m) {
      const uint at = n * pitch_m + first_m + PLACE_M(m, thread.x, MDIMC);
      c[at] = Real(alpha) * sums[row][m] + Real(beta) * c[at];
    }
  }
}
