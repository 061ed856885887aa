#include "textflag.h"
#include "go_asm.h"

// func sift(b *band, entries []entry) uint64
TEXT ·sift(SB), NOSPLIT, $0-40
	MOVQ b+0(FP), AX
	MOVQ entries_base+8(FP), SI
	MOVQ entries_len+16(FP), CX

	// Each of the band's numbers fills a register.
	MOVUPS (AX), X0
	MOVUPS 16(AX), X1
	PSHUFD $0x00, X0, X7  // centre
	PSHUFD $0x55, X0, X8
	PSHUFD $0xaa, X0, X9  // dir
	PSHUFD $0xff, X0, X10
	PSHUFD $0x00, X1, X11 // absDir
	PSHUFD $0x55, X1, X12
	PSHUFD $0xaa, X1, X13 // half
	PSHUFD $0xff, X1, X14

	// Go backward from the last entry, at DI. Where fewer than four are left, the first is read again.
	IMUL3Q $entry__size, CX, DI
	LEAQ   -entry__size(SI)(DI*1), DI
	XORL   DX, DX

four:
	LEAQ    -entry__size(DI), R8
	LEAQ    -2*entry__size(DI), R9
	LEAQ    -3*entry__size(DI), R10
	CMPQ    R8, SI
	CMOVQCS SI, R8
	CMPQ    R9, SI
	CMOVQCS SI, R9
	CMPQ    R10, SI
	CMOVQCS SI, R10
	MOVUPS  (R10), X0
	MOVUPS  (R9), X1
	MOVUPS  (R8), X4
	MOVUPS  (DI), X5

	// Transpose, so that X0 and X1 are the centres less the band's, and X2 and X3 the halves.
	MOVAPS   X0, X2
	UNPCKLPS X1, X0
	UNPCKHPS X1, X2
	MOVAPS   X4, X6
	UNPCKLPS X5, X4
	UNPCKHPS X5, X6
	MOVAPS   X0, X1
	MOVLHPS  X4, X0
	UNPCKHPD X4, X1
	MOVAPS   X2, X3
	MOVLHPS  X6, X2
	UNPCKHPD X6, X3
	SUBPS    X7, X0
	SUBPS    X8, X1

	// X4 is aside, and X0 ahead.
	MOVAPS X1, X4
	MOVAPS X0, X5
	MULPS  X9, X4
	MULPS  X10, X5
	SUBPS  X5, X4
	MULPS  X9, X0
	MULPS  X10, X1
	ADDPS  X1, X0

	// X5 is across, and X2 along.
	MOVAPS X2, X5
	MOVAPS X3, X6
	MULPS  X12, X5
	MULPS  X11, X6
	ADDPS  X6, X5
	ADDPS  X14, X5
	MULPS  X11, X2
	MULPS  X12, X3
	ADDPS  X3, X2
	ADDPS  X13, X2

	// An entry is met where neither extent's square is less than its offset's.
	MULPS    X4, X4
	MULPS    X5, X5
	MULPS    X0, X0
	MULPS    X2, X2
	CMPPS    X4, X5, $5
	CMPPS    X0, X2, $5
	ANDPS    X5, X2
	MOVMSKPS X2, AX
	SHLQ     $4, DX
	ORQ      AX, DX
	SUBQ     $4*entry__size, DI
	SUBQ     $4, CX
	JGT      four

	// Drop the bits of the entries that were read again.
	NEGQ CX
	SHRQ CX, DX
	MOVQ DX, ret+32(FP)
	RET
