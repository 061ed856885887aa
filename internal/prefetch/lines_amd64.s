#include "textflag.h"

TEXT ·lines(SB), NOSPLIT, $0-16
	MOVQ start+0(FP), AX
	MOVQ size+8(FP), BX
	ADDQ AX, BX
	ANDQ $-64, AX

next:
	PREFETCHT0 (AX)
	ADDQ       $64, AX
	CMPQ       AX, BX
	JB         next
	RET

TEXT ·spots(SB), NOSPLIT, $0-32
	MOVQ start+0(FP), AX
	MOVQ offsets_base+8(FP), SI
	MOVQ offsets_len+16(FP), CX

next:
	MOVL       -4(SI)(CX*4), BX
	PREFETCHT0 (AX)(BX*1)
	DECQ       CX
	JG         next
	RET
