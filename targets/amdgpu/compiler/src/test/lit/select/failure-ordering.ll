; A compare-and-swap that is seq_cst only when it fails must still wait for earlier stores.
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 < %s | FileCheck %s
; CHECK: s_waitcnt_vscnt null, 0x0
; CHECK: global_atomic_cmpswap_b32
; CHECK: buffer_gl0_inv

define i32 @lock(ptr addrspace(1) %word) {
  %pair = cmpxchg ptr addrspace(1) %word, i32 0, i32 1 monotonic seq_cst
  %old = extractvalue { i32, i1 } %pair, 0
  ret i32 %old
}
