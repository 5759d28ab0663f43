; A function that calls nothing passes over the first run of preserved VGPRs, rather than saving them.
; RUN: llc -mcpu=gfx90a -verify-machineinstrs %s -o - | FileCheck %s

target triple = "amdgcn-amd-amdhsa"

; CHECK-NOT: buffer_store
; CHECK:     v[48:51]
; CHECK:     ScratchSize: 0
define void @leaf(ptr addrspace(1) %data) {
  %row = load volatile <40 x i32>, ptr addrspace(1) %data, align 16
  store volatile <40 x i32> %row, ptr addrspace(1) %data, align 16
  ret void
}
