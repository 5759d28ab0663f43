; What a branch has shown is used behind it.
; RUN: opt -S -passes=propagate-conditions %s | FileCheck %s

; CHECK-LABEL: @implied(
; CHECK: %open = icmp ult i32 %x, 5
; CHECK-NEXT: call void @use(i1 true, i1 %open, i32 7)
; CHECK: call void @use(i1 %both, i1 %both, i32 %y)
define void @implied(i32 %x, i32 %y) {
  %small = icmp ult i32 %x, 10
  %seven = icmp eq i32 %y, 7
  %both = and i1 %small, %seven
  br i1 %both, label %inside, label %end
inside:
  %sure = icmp slt i32 %x, 20
  %open = icmp ult i32 %x, 5
  call void @use(i1 %sure, i1 %open, i32 %y)
  br label %end
end:
  call void @use(i1 %both, i1 %both, i32 %y)
  ret void
}

; CHECK-LABEL: @repeated(
; CHECK: [[CHOSEN:%.+]] = phi i32 [ %x, %load ], [ %old, %entry ]
; CHECK: ret i32 [[CHOSEN]]
define i32 @repeated(i1 %c, ptr %p, i32 %old) {
entry:
  br i1 %c, label %load, label %end
load:
  %x = load i32, ptr %p
  br label %end
end:
  %loaded = phi i32 [ %x, %load ], [ 0, %entry ]
  %chosen = select i1 %c, i32 %loaded, i32 %old
  ret i32 %chosen
}

declare void @use(i1, i1, i32)
