; A loop with a break and an if nests as it is, without flags.
; RUN: llc -O0 -mtriple=spirv-unknown-vulkan1.3-compute %s -o - | FileCheck %s --implicit-check-not=OpConstantTrue
target triple = "spirv64-unknown-unknown"

; CHECK: OpLoopMerge %[[#EXIT:]] %[[#LATCH:]] None
; CHECK: OpBranchConditional %[[#]] %[[#EXIT]] %[[#]]
; CHECK: OpSelectionMerge %[[#JOIN:]] None
; CHECK: OpStore
; CHECK: %[[#JOIN]] = OpLabel
; CHECK: OpBranchConditional %[[#]] %[[#LATCH]] %[[#EXIT]]
; CHECK: %[[#LATCH]] = OpLabel
; CHECK: %[[#EXIT]] = OpLabel
define spir_kernel void @clip(ptr addrspace(1) %numbers, i32 %count) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %step ]
  %place = getelementptr i32, ptr addrspace(1) %numbers, i32 %i
  %number = load i32, ptr addrspace(1) %place
  %ends = icmp eq i32 %number, 0
  br i1 %ends, label %exit, label %test
test:
  %large = icmp sgt i32 %number, 9
  br i1 %large, label %clip, label %step
clip:
  store i32 9, ptr addrspace(1) %place
  br label %step
step:
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %count
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
