; A listing is the same as LLVM's, byte for byte: labels, branch targets, relocations, data and runs of zeros.
; REQUIRES: llvm-mc-22, llvm-objdump-22
; RUN: llvm-mc-22 -triple=amdgcn-amd-amdhsa -mcpu=gfx1100 -filetype=obj %s -o %t.o
; RUN: llvm-objdump -d -r %t.o > %t.ours
; RUN: llvm-objdump-22 -d -r %t.o > %t.theirs
; RUN: diff %t.ours %t.theirs
; RUN: llvm-objdump --disassemble-symbols=second %t.o | FileCheck %s --implicit-check-not=first
; RUN: not llvm-objdump -d %s 2>&1 | FileCheck %s --check-prefix=TEXT

; CHECK:      <second>:
; CHECK-NEXT: v_dual_mov_b32 v0, 0x1234 :: v_dual_add_f32 v1, 1.0, v2
; CHECK-NEXT: v_add_f16_e32 v0.h, v1.l, v2.h
; CHECK-NEXT: .long 0xffffffff
; TEXT: error: '{{.*}}disassemble.s': not an ELF file

first:
  s_getpc_b64 s[0:1]
.Lloop:
  s_add_u32 s0, s0, outside@rel32@lo+4
  s_load_b128 s[4:7], s[0:1], 0x10
  s_waitcnt lgkmcnt(0)
  s_cbranch_scc1 .Lloop
  s_endpgm
  .zero 16
second:
  v_dual_mov_b32 v0, 0x1234 :: v_dual_add_f32 v1, 1.0, v2
  v_add_f16_e32 v0.h, v1.l, v2.h
  .long 0xffffffff
