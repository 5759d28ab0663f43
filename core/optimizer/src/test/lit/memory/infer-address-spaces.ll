; RUN: opt -S -passes=infer-address-spaces %s | FileCheck %s

target triple = "amdgcn-amd-amdhsa"

@tile = addrspace(3) global [64 x i32] poison

; CHECK-LABEL: @through_a_loop(
; CHECK: [[AT:%.+]] = phi ptr addrspace(3) [ @tile, %entry ]
; CHECK-NOT: phi
; CHECK: load i32, ptr addrspace(3) [[AT]]
; CHECK: store i32 %value, ptr addrspace(1)
define amdgpu_kernel void @through_a_loop(ptr %out) {
entry:
  br label %loop
loop:
  %at = phi ptr [ addrspacecast (ptr addrspace(3) @tile to ptr), %entry ], [ %next, %loop ]
  %value = load i32, ptr %at
  %next = getelementptr i32, ptr %at, i64 1
  %more = icmp eq i32 %value, 0
  br i1 %more, label %loop, label %exit
exit:
  store i32 %value, ptr %out
  ret void
}

; CHECK-LABEL: @either(
; CHECK: load i32, ptr %either
define i32 @either(ptr addrspace(1) %global, i1 %c) {
  %flat = addrspacecast ptr addrspace(1) %global to ptr
  %either = select i1 %c, ptr %flat, ptr addrspacecast (ptr addrspace(3) @tile to ptr)
  %value = load i32, ptr %either
  ret i32 %value
}
