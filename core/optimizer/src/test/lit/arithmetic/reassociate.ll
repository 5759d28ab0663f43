; Uniform operands are combined first, and so are those from outside a loop. Floats need a licence.
; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -passes=reassociate,licm %s | FileCheck %s

; CHECK-LABEL: @uniform(
; CHECK: [[SCALAR:%.+]] = add i32 %a, %b
; CHECK-NEXT: add i32 [[SCALAR]], %lane
define i32 @uniform(i32 inreg %a, i32 inreg %b, i32 %lane) {
  %first = add i32 %lane, %a
  %second = add i32 %first, %b
  ret i32 %second
}

; CHECK-LABEL: @invariant(
; CHECK: fmul reassoc nsz float %a, %b
; CHECK: loop:
; CHECK: %strict = fmul float %x, %a
define void @invariant(ptr %p, float %a, float %b, i1 %again) {
entry:
  br label %loop
loop:
  %x = load volatile float, ptr %p
  %first = fmul reassoc nsz float %x, %a
  %second = fmul reassoc nsz float %first, %b
  %strict = fmul float %x, %a
  %stricter = fmul float %strict, %b
  store volatile float %second, ptr %p
  store volatile float %stricter, ptr %p
  br i1 %again, label %loop, label %exit
exit:
  ret void
}
