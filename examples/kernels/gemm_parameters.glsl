// The defaults and types of gemm.comp.

#ifndef PRECISION
#define PRECISION 32  // bits of storage and arithmetic
#endif
#ifndef GEMMK
#define GEMMK 0  // the layout of the second matrix
#endif
#ifndef MWG
#define MWG 64  // columns of a workgroup's tile
#endif
#ifndef NWG
#define NWG 64  // its rows
#endif
#ifndef MDIMC
#define MDIMC 16  // threads along the columns
#endif
#ifndef NDIMC
#define NDIMC 8  // threads along the rows
#endif
#ifndef KWG
#define KWG 32  // values of k in one block
#endif
#ifndef KWI
#define KWI 2  // of those, how many are unrolled
#endif
#ifndef KREG
#define KREG 1  // values of k in one step of GEMMK=1
#endif
#ifndef SA
#define SA 0  // whether A is staged in shared memory
#endif
#ifndef SB
#define SB 0  // whether B is
#endif
#ifndef MDIMA
#define MDIMA MDIMC  // threads along a row while A is staged
#endif
#ifndef NDIMB
#define NDIMB NDIMC  // the same for B
#endif
#ifndef STRM
#define STRM 0  // whether threads' vectors of A and C are interleaved
#endif
#ifndef STRN
#define STRN 0  // the same for B
#endif
#ifndef VWM
#define VWM 1  // the vector width of A and C
#endif
#ifndef VWN
#define VWN 1  // that of B
#endif

#if PRECISION == 16
#define Real float16_t
#define Real2 f16vec2
#define Real4 f16vec4
#else
#define Real float
#define Real2 vec2
#define Real4 vec4
#endif

// GLSL's vectors have at most four components, so a wider one is several pieces.
#if VWM == 1
#define PIECE_M 1
#define PieceM Real
#elif VWM == 2
#define PIECE_M 2
#define PieceM Real2
#else
#define PIECE_M 4
#define PieceM Real4
#endif

#if VWN == 1
#define PIECE_N 1
#define PieceN Real
#define PART_N(piece, part) piece
#elif VWN == 2
#define PIECE_N 2
#define PieceN Real2
#define PART_N(piece, part) piece[part]
#else
#define PIECE_N 4
#define PieceN Real4
#define PART_N(piece, part) piece[part]
#endif
