; No phi can choose between two pieces of metadata.
; RUN: opt -S -passes=merge-branches %s | FileCheck %s

; CHECK: metadata !"round.upward")
; CHECK: metadata !"round.downward")
; CHECK: phi half
define half @f(i1 %c, float %x, ptr %p) {
entry:
  br i1 %c, label %a, label %b
a:
  store volatile i32 0, ptr %p
  %u = call half @llvm.fptrunc.round.f16.f32(float %x, metadata !"round.upward")
  br label %j
b:
  store volatile i32 1, ptr %p
  %d = call half @llvm.fptrunc.round.f16.f32(float %x, metadata !"round.downward")
  br label %j
j:
  %r = phi half [%u, %a], [%d, %b]
  ret half %r
}
