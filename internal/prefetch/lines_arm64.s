#include "textflag.h"

TEXT ·lines(SB), NOSPLIT, $0-16
	MOVD start+0(FP), R0
	MOVD size+8(FP), R1
	ADD  R0, R1
	AND  $-64, R0

next:
	PRFM (R0), PLDL1KEEP
	ADD  $64, R0
	CMP  R1, R0
	BLO  next
	RET

TEXT ·spots(SB), NOSPLIT, $0-32
	MOVD start+0(FP), R0
	MOVD offsets_base+8(FP), R1
	MOVD offsets_len+16(FP), R2

next:
	MOVWU.P 4(R1), R3
	ADD     R0, R3
	PRFM    (R3), PLDL1KEEP
	SUBS    $1, R2
	BGT     next
	RET
