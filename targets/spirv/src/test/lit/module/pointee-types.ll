; Pointee types flow forwards through memory, phis and calls, and a cast settles any disagreement.
; RUN: llc -mtriple=spirv64 %s -o - | FileCheck %s
; RUN: %if spirv-tools %{ llc -mtriple=spirv64 %s -filetype=obj -o - | spirv-val %}

; CHECK-DAG: %[[#FLOAT:]] = OpTypeFloat 32
; CHECK-DAG: %[[#FLOATS:]] = OpTypePointer CrossWorkgroup %[[#FLOAT]]
; CHECK: OpFunctionParameter %[[#FLOATS]]
; CHECK-NOT: OpBitcast
; CHECK: OpFunctionEnd
define spir_kernel void @outer(ptr addrspace(1) %data) {
  %slot = alloca ptr addrspace(1)
  store float 0.0, ptr addrspace(1) %data
  store ptr addrspace(1) %data, ptr %slot
  %again = load ptr addrspace(1), ptr %slot
  call void @inner(ptr addrspace(1) %again)
  ret void
}

; CHECK: %[[#P:]] = OpFunctionParameter %[[#FLOATS]]
; CHECK: OpLoad %[[#FLOAT]] %[[#P]]
; CHECK: %[[#CAST:]] = OpBitcast %[[#]] %[[#P]]
; CHECK: OpStore %[[#CAST]]
define internal void @inner(ptr addrspace(1) %p) {
  load float, ptr addrspace(1) %p
  store i64 0, ptr addrspace(1) %p
  ret void
}

; A list's nodes point at nodes, which no finite type says.
; CHECK: OpPhi
; CHECK: OpPtrEqual
define void @walk(ptr addrspace(1) %head) {
entry:
  br label %loop
loop:
  %node = phi ptr addrspace(1) [ %head, %entry ], [ %next, %loop ]
  %next = load ptr addrspace(1), ptr addrspace(1) %node
  %last = icmp eq ptr addrspace(1) %next, null
  br i1 %last, label %done, label %loop
done:
  ret void
}

; A call that is known to pass floats decides, although the callee reads integers. The first use decides otherwise.
; CHECK: OpFunctionParameter %[[#FLOATS]]
; CHECK-NEXT: OpFunctionParameter %[[#FLOATS]]
; CHECK: OpFunctionParameter %[[#FLOATS]]
define void @caller(ptr addrspace(1) %first, ptr addrspace(1) %compared) {
  load float, ptr addrspace(1) %first
  load i32, ptr addrspace(1) %first
  icmp eq ptr addrspace(1) %first, %compared
  call void @callee(ptr addrspace(1) %first)
  ret void
}

define void @callee(ptr addrspace(1) %p) {
  load i32, ptr addrspace(1) %p
  ret void
}
