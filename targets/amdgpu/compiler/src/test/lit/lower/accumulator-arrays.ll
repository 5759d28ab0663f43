; A nest of loops over a local array, as a front end writes it, ends up in registers: also one that a callee fills
; through a pointer, and one whose inner bound is the outer counter.
; RUN: wavesmith compile %s --target gfx942 -O1 -S -o - | FileCheck %s
; RUN: wavesmith compile %s --target gfx1100 -S -o - | FileCheck %s
; CHECK: .private_segment_fixed_size: 0
target triple = "amdgcn-amd-amdhsa"

define internal void @fill(ptr %begin, ptr %end, float %value) {
entry:
  br label %test
test:
  %p = phi ptr [ %begin, %entry ], [ %next, %body ]
  %more = icmp ult ptr %p, %end
  br i1 %more, label %body, label %exit
body:
  store float %value, ptr %p
  %next = getelementptr inbounds float, ptr %p, i64 1
  br label %test
exit:
  ret void
}

define amdgpu_kernel void @triangle(ptr addrspace(1) %data, float %start) {
entry:
  %sums = alloca [8 x [8 x float]], addrspace(5)
  %begin = addrspacecast ptr addrspace(5) %sums to ptr
  %end = getelementptr inbounds float, ptr %begin, i64 64
  call void @fill(ptr %begin, ptr %end, float %start)
  br label %row
row:
  %i = phi i32 [ 0, %entry ], [ %i.next, %row.end ]
  br label %column
column:
  %j = phi i32 [ 0, %row ], [ %j.next, %column ]
  %cell = getelementptr inbounds [8 x float], ptr %begin, i32 %i, i32 %j
  %mirror = getelementptr inbounds [8 x float], ptr %begin, i32 %j, i32 %j
  %old = load float, ptr %mirror
  %x = load volatile float, ptr addrspace(1) %data
  %new = fadd float %old, %x
  store float %new, ptr %cell
  store volatile float %new, ptr addrspace(1) %data
  %j.next = add nsw i32 %j, 1
  %columns = icmp sle i32 %j.next, %i
  br i1 %columns, label %column, label %row.end
row.end:
  %i.next = add nsw i32 %i, 1
  %rows = icmp slt i32 %i.next, 8
  br i1 %rows, label %row, label %exit
exit:
  ret void
}
