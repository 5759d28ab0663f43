; RUN: opt -S -passes=combine %s | FileCheck %s --check-prefixes=CHECK,BEFORE
; RUN: opt -S -passes=combine-legalized %s | FileCheck %s --check-prefixes=CHECK,AFTER

; CHECK-LABEL: @inverted(
; CHECK-NEXT: fcmp uge float %a, %b
; CHECK-NEXT: ret
define i1 @inverted(float %a, float %b) {
  %less = fcmp olt float %a, %b
  %not = xor i1 %less, true
  ret i1 %not
}

; CHECK-LABEL: @minimum(
; BEFORE-NEXT: call i32 @llvm.smin.i32(i32 %a, i32 %b)
; AFTER: select i1
define i32 @minimum(i32 %a, i32 %b) {
  %greater = icmp sgt i32 %a, %b
  %least = select i1 %greater, i32 %b, i32 %a
  ret i32 %least
}

; CHECK-LABEL: @logical_and(
; BEFORE-NEXT: select i1 %a, i1 %b, i1 false
; AFTER-NEXT: and i1 %a, %b
define i1 @logical_and(i1 %a, i1 %b) {
  %both = select i1 %a, i1 %b, i1 false
  ret i1 %both
}
