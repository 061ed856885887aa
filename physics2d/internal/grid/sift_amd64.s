#include "textflag.h"
#include "go_asm.h"

// func sift(b *band, some packs) uint64
TEXT ·sift(SB), NOSPLIT, $0-40
	CMPB ·siftsPacks(SB), $0
	JEQ  portable
	MOVQ b+0(FP), AX
	MOVQ some_base+8(FP), SI
	MOVQ some_len+16(FP), CX

	// Each of the band's numbers fills a register.
	VBROADCASTSS band_centre(AX), Y6
	VBROADCASTSS band_centre+4(AX), Y7
	VBROADCASTSS band_dir(AX), Y8
	VBROADCASTSS band_dir+4(AX), Y9
	VBROADCASTSS band_absDir(AX), Y10
	VBROADCASTSS band_absDir+4(AX), Y11
	VBROADCASTSS band_half(AX), Y12
	VBROADCASTSS band_half+4(AX), Y13
	VPBROADCASTD band_tags(AX), Y14
	VPXOR        Y5, Y5, Y5

	// Go backward from the last pack, at DI.
	IMUL3Q $pack__size, CX, DI
	LEAQ   -pack__size(SI)(DI*1), DI
	XORL   DX, DX

next:
	// Y0 and Y1 are the band's centre less the entries'. Y2 is aside, and Y0 ahead.
	VSUBPS pack_centre(DI), Y6, Y0
	VSUBPS pack_centre+32(DI), Y7, Y1
	VMULPS Y8, Y1, Y2
	VMULPS Y9, Y0, Y3
	VSUBPS Y3, Y2, Y2
	VMULPS Y8, Y0, Y0
	VMULPS Y9, Y1, Y1
	VADDPS Y1, Y0, Y0

	// Y3 is across, and Y4 along.
	VMULPS pack_half(DI), Y11, Y3
	VMULPS pack_half+32(DI), Y10, Y1
	VADDPS Y1, Y3, Y3
	VADDPS Y13, Y3, Y3
	VMULPS pack_half(DI), Y10, Y4
	VMULPS pack_half+32(DI), Y11, Y1
	VADDPS Y1, Y4, Y4
	VADDPS Y12, Y4, Y4

	// An entry is met where neither extent's square is less than its offset's, and it has one of the tags.
	VMULPS    Y2, Y2, Y2
	VMULPS    Y3, Y3, Y3
	VMULPS    Y0, Y0, Y0
	VMULPS    Y4, Y4, Y4
	VCMPPS    $5, Y2, Y3, Y3
	VCMPPS    $5, Y0, Y4, Y4
	VPAND     pack_tags(DI), Y14, Y1
	VPCMPEQD  Y5, Y1, Y1
	VANDPS    Y3, Y4, Y4
	VANDNPS   Y4, Y1, Y4
	VMOVMSKPS Y4, AX
	SHLQ      $const_lanes, DX
	ORQ       AX, DX
	SUBQ      $pack__size, DI
	DECQ      CX
	JGT       next

	VZEROUPPER
	MOVQ DX, ret+32(FP)
	RET

portable:
	JMP ·siftEach(SB)
