; Pairs of 16-bit lanes that lie in one dword are computed together.
; RUN: llc -mtriple=amdgcn -mcpu=gfx900 -verify-machineinstrs %s -o - | FileCheck %s

; CHECK-LABEL: difference:
; CHECK: s_waitcnt
; CHECK-NEXT: v_pk_add_f16 v0, v0, v2 neg_lo:[0,1] neg_hi:[0,1]
; CHECK-NEXT: v_pk_add_f16 v1, v1, v3 neg_lo:[0,1] neg_hi:[0,1]
; CHECK-NEXT: s_setpc_b64
define <4 x half> @difference(<4 x half> %x, <4 x half> %y) {
  %difference = fsub <4 x half> %x, %y
  ret <4 x half> %difference
}
