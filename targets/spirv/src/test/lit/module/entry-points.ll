; An entry point lists just the variables that it reaches, and is never called.
; RUN: llc -mtriple=spirv64 %s -o - | FileCheck %s
; RUN: %if spirv-tools %{ llc -mtriple=spirv64 %s -filetype=obj -o - | spirv-val %}

; CHECK: OpEntryPoint Kernel %[[#]] "first" %[[#TARGET:]] %[[#TABLE:]]{{$}}
; CHECK: OpEntryPoint Kernel %[[#SECOND:]] "second" %[[#TARGET]] %[[#TABLE]] %[[#TILE:]]{{$}}
; CHECK: OpEntryPoint Kernel %[[#START:]] "spirv.global_ctors"{{$}}
; CHECK: OpExecutionMode %[[#SECOND]] LocalSize 8 4 1
; CHECK: OpExecutionMode %[[#START]] Initializer
; CHECK-DAG: OpName %[[#BODY:]] "first.body"
; CHECK-DAG: OpName %[[#TILE]] "tile"
; CHECK: %[[#STEP:]] = OpSpecConstantOp %[[#]] InBoundsPtrAccessChain
; CHECK: OpSpecConstantComposite %[[#]] %[[#STEP]]
; CHECK-COUNT-2: OpFunctionCall %[[#]] %[[#BODY]]
@target = addrspace(1) global [4 x i8] zeroinitializer
@table = addrspace(1) global [1 x ptr addrspace(1)] [ptr addrspace(1) getelementptr inbounds (i8, ptr addrspace(1) @target, i64 2)]
@tile = internal addrspace(3) global i32 undef
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 1, ptr @start, ptr null }]

define spir_kernel void @first() {
  load ptr addrspace(1), ptr addrspace(1) @table
  ret void
}

define spir_kernel void @second() !reqd_work_group_size !{i32 8, i32 4, i32 1} {
  store i32 1, ptr addrspace(3) @tile
  call spir_kernel void @first()
  ret void
}

define internal void @start() {
  ret void
}
