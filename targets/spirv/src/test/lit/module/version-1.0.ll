; Version 1.0 compares pointers as integers, and selects vectors lane by lane.
; RUN: llc -mtriple=spirv64v1.0 %s -o - | FileCheck %s
; RUN: %if spirv-tools %{ llc -mtriple=spirv64v1.0 %s -filetype=obj -o - | spirv-val %}

; CHECK-NOT: MaxByteOffset
; CHECK-COUNT-2: OpConvertPtrToU
; CHECK-NEXT: OpIEqual
; CHECK-NEXT: %[[#LANES:]] = OpCompositeConstruct
; CHECK-NEXT: OpSelect %[[#]] %[[#LANES]]
define <2 x i32> @pick(ptr dereferenceable(4) %p, ptr %q, <2 x i32> %v) {
  %same = icmp eq ptr %p, %q
  %result = select i1 %same, <2 x i32> %v, <2 x i32> zeroinitializer
  ret <2 x i32> %result
}
