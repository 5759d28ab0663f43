; Like work on neighbouring halves is done in pairs, also round a loop, where the GPU can.
; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -passes=merge-half-accesses,pack-pairs,instcombine,dce %s | FileCheck %s
; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -mcpu=gfx700 -passes=merge-half-accesses,pack-pairs %s | FileCheck %s --check-prefix=OLD

; OLD-NOT: <2 x half>
; CHECK: [[SUM:%.+]] = phi <2 x half>
; CHECK-NEXT: [[BOTH:%.+]] = load <2 x half>
; CHECK-NEXT: [[NEW:%.+]] = fadd <2 x half> [[SUM]], [[BOTH]]
; CHECK-NOT: fadd
; CHECK: store <2 x half> [[NEW]]
define void @sums(ptr addrspace(1) %p, i1 %again) {
entry:
  %q = getelementptr half, ptr addrspace(1) %p, i64 1
  br label %loop
loop:
  %a = phi half [ 0.0, %entry ], [ %a.new, %loop ]
  %b = phi half [ 0.0, %entry ], [ %b.new, %loop ]
  %x = load half, ptr addrspace(1) %p, align 4
  %y = load half, ptr addrspace(1) %q
  %a.new = fadd half %a, %x
  %b.new = fadd half %b, %y
  br i1 %again, label %loop, label %exit
exit:
  store half %a.new, ptr addrspace(1) %p, align 4
  store half %b.new, ptr addrspace(1) %q
  ret void
}
