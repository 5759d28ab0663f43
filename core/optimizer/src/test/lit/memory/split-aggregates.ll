; A struct that a loop carries becomes one phi for each field.
; RUN: opt -S -passes=split-aggregates,dce %s | FileCheck %s

; CHECK: loop:
; CHECK-NEXT: [[SUM:%.+]] = phi float [ 0.0{{.*}}, %entry ], [ %new, %loop ]
; CHECK-NEXT: %new = fadd float [[SUM]], %x
define float @carried(float %x, i1 %again) {
entry:
  br label %loop
loop:
  %pair = phi { i32, float } [ zeroinitializer, %entry ], [ %next, %loop ]
  %old = extractvalue { i32, float } %pair, 1
  %new = fadd float %old, %x
  %next = insertvalue { i32, float } %pair, float %new, 1
  br i1 %again, label %loop, label %exit
exit:
  ret float %new
}
