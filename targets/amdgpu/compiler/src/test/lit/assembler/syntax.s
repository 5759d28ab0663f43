; Forms that only people write give the same code as with LLVM's assembler.
; REQUIRES: llvm-mc-22, llvm-objdump-22
; RUN: llvm-mc -triple=amdgcn-amd-amdhsa -mcpu=gfx1100 -filetype=obj %s -o %t.o
; RUN: llvm-objdump-22 -s -r -j .text -j .rodata - < %t.o > %t.ours
; RUN: llvm-mc-22 -triple=amdgcn-amd-amdhsa -mcpu=gfx1100 -filetype=obj %s -o %t.o
; RUN: llvm-objdump-22 -s -r -j .text -j .rodata - < %t.o > %t.theirs
; RUN: diff %t.ours %t.theirs
; RUN: llvm-mc -mcpu=gfx1100 -show-encoding %s | FileCheck %s

; CHECK:      s_load_b64 s[0:1], s[4:5], 0x8 ; encoding: [0x02,0x00,0x04,0xf4,0x08,0x00,0x00,0xf8]
; CHECK:      v_add_f32_e32 v0, 0x3fc00000, v1
; CHECK-NEXT: v_add_f32_e64 v0, -|v1|, -2.0 clamp

base = 4
	.globl kernel
	.p2align 8
kernel:
	s_load_dwordx2 s[0:1], s[base:base+1], 2 * base   // an older name
	s_waitcnt vmcnt(0) & lgkmcnt(0)
	v_add_f32 v0, 1.5, v1
	v_add_f32 v0, -abs(v1), -2.0 clamp /* needs the long
	                                      encoding */
	V_MUL_F16 v0, 1e-3, v1
	v_rcp_f64 v[0:1], 2.5
	v_cmp_eq_u32 v0, v1
	v_cndmask_b32 v0, v1, v2
	v_mov_b32 v0, v1 row_shr:1 bound_ctrl:0
	global_atomic_add_u32 v0, v1, s[0:1] offset:-8
1:	s_cbranch_scc0 1f
	s_branch 1b
1:	s_add_u32 s0, s0, (.Lend - kernel) & 0xffff
	s_add_u32 s0, s0, outside@rel32@lo+4
	s_setreg_b32 hwreg(HW_REG_MODE, 4, 2), s0
	s_sendmsg sendmsg(MSG_DEALLOC_VGPRS)
	s_endpgm
.Lend:

	.section .rodata,"a",@progbits
	.amdhsa_kernel kernel
		.amdhsa_next_free_vgpr max(later, 3)
		.amdhsa_next_free_sgpr 6
		.amdhsa_user_sgpr_kernarg_segment_ptr 1
		.amdhsa_exception_int_div_zero 1
	.end_amdhsa_kernel
	.byte 1, -1, 0b101, 017, 1 + 2 << 3 | 1
	.asciz "a\tb\101;"
	.p2align 3
	.quad outside + 8, .Lend - kernel
	.uleb128 300
	.fill 2, 4, 0xabcd
	.set later, latest + 1
	.set latest, 40
