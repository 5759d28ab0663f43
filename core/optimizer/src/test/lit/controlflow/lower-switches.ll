; RUN: opt -S -passes=lower-switches %s | FileCheck %s

; CHECK-LABEL: @range(
; CHECK: [[DISTANCE:%.+]] = add i32 %x, -3
; CHECK-NEXT: icmp ule i32 [[DISTANCE]], 2
; CHECK-NOT: icmp
; CHECK: phi i32 [ 0, %other ], [ 1, %entry ]{{$}}
define i32 @range(i32 %x) {
entry:
  switch i32 %x, label %other [ i32 4, label %join  i32 3, label %join  i32 5, label %join ]
other:
  br label %join
join:
  %result = phi i32 [ 1, %entry ], [ 1, %entry ], [ 1, %entry ], [ 0, %other ]
  ret i32 %result
}

; CHECK-LABEL: @balanced(
; CHECK-NEXT: entry:
; CHECK-NEXT: icmp slt i32 %x, 30
define i32 @balanced(i32 %x) {
entry:
  switch i32 %x, label %a [ i32 0, label %b  i32 10, label %b  i32 20, label %b
                            i32 30, label %b  i32 40, label %b  i32 50, label %b ]
a:
  ret i32 0
b:
  ret i32 1
}
