; What llc's form leaves to the driver, `compile` spells out.
; RUN: wavesmith compile %s --target spirv64 -S -o - | FileCheck %s --implicit-check-not=OpUnreachable
; RUN: wavesmith compile %s --target spirv64 -o %t.spv
; RUN: spirv-val %t.spv
target triple = "spirv64-unknown-unknown"

; CHECK-DAG: %[[#WORD:]] = OpTypeInt 32 0
; CHECK-DAG: %[[#DEVICE:]] = OpConstant %[[#WORD]] 1{{$}}
; CHECK-DAG: %[[#GROUP:]] = OpConstant %[[#WORD]] 2{{$}}
; CHECK-DAG: %[[#RELEASE_ALL:]] = OpConstant %[[#WORD]] 772{{$}}

; OpenCL 1.x's atomics reach as far as their memory does, and an order names the memory that it is for.
; CHECK-LABEL: Begin function scopes
; CHECK: OpAtomicIAdd %[[#]] %[[#]] %[[#DEVICE]] %
; CHECK: OpAtomicIAdd %[[#]] %[[#]] %[[#GROUP]] %
; CHECK: OpMemoryBarrier %[[#DEVICE]] %[[#RELEASE_ALL]]
; CHECK: OpAtomicStore %[[#]] %[[#GROUP]] %[[#RELEASE_ALL]]
define spir_kernel void @scopes(ptr addrspace(1) %global, ptr addrspace(3) %local) {
  %far = call spir_func i32 @_Z10atomic_addPU3AS1Vii(ptr addrspace(1) %global, i32 5)
  %near = call spir_func i32 @_Z10atomic_addPU3AS3Vii(ptr addrspace(3) %local, i32 5)
  fence syncscope("device") release
  store atomic i32 %far, ptr addrspace(1) %global syncscope("singlethread") release, align 4
  ret void
}

; OpenCL has no atomics on bytes, and none on private memory.
; CHECK-LABEL: Begin function atomics
; CHECK-NOT: OpAtomicIAdd
; CHECK: OpAtomicCompareExchange %[[#WORD]]
; CHECK-NOT: OpAtomic
define spir_kernel void @atomics(ptr addrspace(1) %bytes) {
  %own = alloca i32
  %old = atomicrmw add ptr addrspace(1) %bytes, i8 1 monotonic
  %mine = atomicrmw add ptr %own, i32 1 monotonic
  ret void
}

; The test before a trap must survive, and a lane that is out of range must be harmless.
; CHECK-LABEL: Begin function checked
; CHECK: %[[#LANE:]] = OpExtInst %[[#WORD]] %[[#]] u_min
; CHECK: OpVectorExtractDynamic %[[#]] %[[#]] %[[#LANE]]
; CHECK-COUNT-2: OpReturn
define spir_kernel void @checked(ptr addrspace(1) %out, <4 x float> %all, i32 %index) {
  %lane = extractelement <4 x float> %all, i32 %index
  %fits = icmp ult i32 %index, 4
  br i1 %fits, label %write, label %panic
write:
  store float %lane, ptr addrspace(1) %out
  ret void
panic:
  call void @llvm.trap()
  unreachable
}

; Only a division that allows 2.5 units in the last place is the device's own.
; CHECK-LABEL: Begin function rough
; CHECK-NOT: OpIMul
; CHECK-LABEL: Begin function exact
; CHECK: OpIMul
define spir_func float @rough(float %x, float %y) {
  %quotient = fdiv float %x, %y, !fpmath !0
  ret float %quotient
}

define spir_func float @exact(float %x, float %y) {
  %quotient = fdiv float %x, %y
  ret float %quotient
}

declare spir_func i32 @_Z10atomic_addPU3AS1Vii(ptr addrspace(1), i32)
declare spir_func i32 @_Z10atomic_addPU3AS3Vii(ptr addrspace(3), i32)

!0 = !{float 2.5}
