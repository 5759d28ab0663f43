; Pipes and device-side enqueue, in the calls that clang makes of them.
; RUN: llc -mtriple=spirv64 %s -o - | FileCheck %s
; RUN: %if spirv-tools %{ llc -mtriple=spirv64 %s -filetype=obj -o - | spirv-val %}

; CHECK-DAG: OpCapability Pipes
; CHECK-DAG: OpCapability DeviceEnqueue
; CHECK: OpEntryPoint Kernel %[[#CHILD:]] "child"
; CHECK-DAG: %[[#SIZE:]] = OpConstant %[[#]] 16
; CHECK: %[[#RESERVATION:]] = OpGroupReserveReadPipePackets
; CHECK: OpReservedReadPipe %[[#]] %[[#]] %[[#RESERVATION]]
; CHECK: %[[#RANGE:]] = OpBuildNDRange
; CHECK: OpStore %[[#]] %[[#RANGE]]
; CHECK: OpEnqueueKernel {{.*}} %[[#CHILD]] %[[#]] %[[#SIZE]]
%range = type { i32, [3 x i64], [3 x i64], [3 x i64] }

define spir_kernel void @child(ptr addrspace(4) %block) {
  ret void
}

define spir_kernel void @parent(target("spirv.Pipe", 0) %pipe, ptr addrspace(4) %packet) {
  %id = call target("spirv.ReserveId") @__work_group_reserve_read_pipe(target("spirv.Pipe", 0) %pipe, i32 1, i32 4, i32 4)
  call i32 @__read_pipe_4(target("spirv.Pipe", 0) %pipe, target("spirv.ReserveId") %id, i32 0, ptr addrspace(4) %packet, i32 4, i32 4)
  %range = alloca %range
  %literal = alloca { i32, i32, ptr addrspace(4) }
  %invoke = getelementptr i8, ptr %literal, i64 8
  store ptr addrspace(4) addrspacecast (ptr @child to ptr addrspace(4)), ptr %invoke
  %block = addrspacecast ptr %literal to ptr addrspace(4)
  call void @_Z10ndrange_1Dm(ptr sret(%range) %range, i64 64)
  %queue = call target("spirv.Queue") @_Z17get_default_queuev()
  call i32 @__enqueue_kernel_basic(target("spirv.Queue") %queue, i32 0, ptr %range, ptr addrspace(4) addrspacecast (ptr @child to ptr addrspace(4)), ptr addrspace(4) %block)
  ret void
}

declare target("spirv.ReserveId") @__work_group_reserve_read_pipe(target("spirv.Pipe", 0), i32, i32, i32)
declare i32 @__read_pipe_4(target("spirv.Pipe", 0), target("spirv.ReserveId"), i32, ptr addrspace(4), i32, i32)
declare void @_Z10ndrange_1Dm(ptr sret(%range), i64)
declare target("spirv.Queue") @_Z17get_default_queuev()
declare i32 @__enqueue_kernel_basic(target("spirv.Queue"), i32, ptr, ptr addrspace(4), ptr addrspace(4))
