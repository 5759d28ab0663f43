; RUN: opt -S -passes=lower-address-arithmetic,reduce-strength,eliminate-dead-code %s | FileCheck %s

; CHECK-LABEL: @column(
; CHECK: [[WIDE:%.+]] = sext i32 %width to i64
; CHECK: [[STEP:%.+]] = shl i64 [[WIDE]], 2
; CHECK: %address = phi ptr [ %p, %entry ], [ [[NEXT:%.+]], %loop ]
; CHECK-NOT: mul
; CHECK: [[NEXT]] = getelementptr i8, ptr %address, i64 [[STEP]]
define void @column(ptr %p, i32 %width, i32 %height) {
entry:
  br label %loop
loop:
  %y = phi i32 [ 0, %entry ], [ %next, %loop ]
  %index = mul nsw i32 %y, %width
  %address = getelementptr float, ptr %p, i32 %index
  store float 0.0, ptr %address
  %next = add nsw i32 %y, 1
  %more = icmp slt i32 %next, %height
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @may_wrap(
; CHECK-NOT: phi ptr
define void @may_wrap(ptr %p, i32 %width, i32 %height) {
entry:
  br label %loop
loop:
  %y = phi i32 [ 0, %entry ], [ %next, %loop ]
  %index = mul i32 %y, %width
  %address = getelementptr float, ptr %p, i32 %index
  store float 0.0, ptr %address
  %next = add nsw i32 %y, 1
  %more = icmp slt i32 %next, %height
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
