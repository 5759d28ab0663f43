; Narrow lanes that are only moved and masked stay in their dwords, which are worked on from the highest down.
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -O0 -stop-after=eliminate-dead-code %s -o - | FileCheck %s --implicit-check-not=shl

; CHECK: [[WORDS:%.+]] = load <2 x i32>
; CHECK-NEXT: [[LOW:%.+]] = extractelement <2 x i32> [[WORDS]], i32 0
; CHECK-NEXT: [[HIGH:%.+]] = extractelement <2 x i32> [[WORDS]], i32 1
; CHECK-NEXT: xor i32 [[HIGH]], 252645135
; CHECK-NEXT: xor i32 [[LOW]], 252645135
; CHECK: store <2 x i32>
define void @toggle(ptr addrspace(1) %data) {
  %bytes = load <8 x i8>, ptr addrspace(1) %data
  %toggled = xor <8 x i8> %bytes, splat (i8 15)
  store <8 x i8> %toggled, ptr addrspace(1) %data
  ret void
}
