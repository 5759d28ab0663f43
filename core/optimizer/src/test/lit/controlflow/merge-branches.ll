; What both sides of a branch do is done once.
; RUN: opt -S -passes=merge-branches %s | FileCheck %s

; CHECK: entry:
; CHECK-NEXT: %x = load i32, ptr %p
; CHECK-NOT: load
; CHECK: end:
; CHECK-NEXT: [[CHOSEN:%.+]] = phi i32 [ %a, %left ], [ %b, %right ]
; CHECK-NEXT: store i32 [[CHOSEN]], ptr %q
define void @both(i1 %c, ptr %p, ptr %q) {
entry:
  br i1 %c, label %left, label %right
left:
  %x = load i32, ptr %p
  %a = mul i32 %x, 3
  store i32 %a, ptr %q
  br label %end
right:
  %y = load i32, ptr %p
  %b = udiv i32 7, %y
  store i32 %b, ptr %q
  br label %end
end:
  ret void
}
