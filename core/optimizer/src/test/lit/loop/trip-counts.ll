; Rounds are counted over pointers, from ranges, and by running counters that shift; never where a counter wraps.
; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -passes=unroll-loops,instcombine,simplifycfg %s | FileCheck %s

; CHECK-LABEL: @pointer(
; CHECK-COUNT-3: store volatile
; CHECK-NEXT: ret void
define void @pointer(ptr %begin) {
entry:
  %end = getelementptr i32, ptr %begin, i64 3
  br label %loop
loop:
  %p = phi ptr [ %begin, %entry ], [ %next, %loop ]
  store volatile i32 0, ptr %p
  %next = getelementptr i32, ptr %p, i64 1
  %done = icmp eq ptr %next, %end
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; CHECK-LABEL: @strided(
; CHECK-NOT: br
; CHECK-COUNT-4: store volatile
; CHECK-NEXT: ret void
define void @strided(ptr %p, i32 range(i32 0, 256) %lane) {
entry:
  br label %loop
loop:
  %i = phi i32 [ %lane, %entry ], [ %next, %loop ]
  store volatile i32 %i, ptr %p
  %next = add i32 %i, 256
  %more = icmp slt i32 %next, 1024
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @halving(
; CHECK: store volatile i32 4
; CHECK-NEXT: store volatile i32 2
; CHECK-NEXT: store volatile i32 1
; CHECK-NEXT: ret void
define void @halving(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 4, %entry ], [ %next, %loop ]
  store volatile i32 %i, ptr %p
  %next = lshr i32 %i, 1
  %more = icmp ne i32 %next, 0
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @wraps(
; CHECK: phi i8
define void @wraps(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  store volatile i8 %i, ptr %p
  %next = add i8 %i, 100
  %more = icmp ult i8 %next, -6
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
