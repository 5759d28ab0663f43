; What a module can do without is written only when its extension is enabled.
; RUN: llc --spirv-ext=all %s -o - | FileCheck %s
; RUN: llc %s -o - | FileCheck %s --check-prefix=PLAIN --implicit-check-not=OpExtension
; RUN: llc %s -filetype=obj -o - | spirv-val
; RUN: llc --spirv-ext=+SPV_KHR_bfloat16 %s -o - | FileCheck %s --check-prefix=STORED --implicit-check-not=BFloat16Arithmetic
; PLAIN: LinkageAttributes "hints" Export
; STORED: OpTypeFloat 16 0
target triple = "spirv64-unknown-unknown"

; CHECK: OpExecutionMode %[[#]] MaxWorkgroupSizeINTEL 4 2 1
; CHECK: %[[#LIST:]] = OpAliasScopeListDeclINTEL
; CHECK-DAG: LinkageAttributes "hints" LinkOnceODR
; CHECK-DAG: NoSignedWrap
; CHECK-DAG: FPMaxErrorDecorationINTEL 1075838976
; CHECK-DAG: FPFastMathMode AllowContract
; CHECK-DAG: CacheControlLoadINTEL 0 1
; CHECK-DAG: CacheControlLoadINTEL 1 2
; CHECK-DAG: %[[#ODD:]] = OpTypeInt 13 0
; CHECK-DAG: %[[#BFLOAT:]] = OpTypeFloat 16 0
; CHECK-DAG: OpTypePointer DeviceOnlyINTEL

@controls = private addrspace(1) constant [25 x i8] c"{6442:\220,1\22}{6442:\221,2\22}\00", section "llvm.metadata"

; CHECK: DontInline|OptNoneEXT
; CHECK: OpAssumeTrueKHR
; CHECK: OpExpectKHR
; CHECK: OpBitReverse
; CHECK: OpArithmeticFenceEXT
; CHECK: Aligned|NoAliasINTELMask 4 %[[#LIST]]
define linkonce_odr spir_func i32 @hints(ptr addrspace(1) %p, i32 %n, i1 %holds, float %x) noinline optnone {
  call void @llvm.assume(i1 %holds)
  %likely = call i32 @llvm.expect.i32(i32 %n, i32 1)
  %next = add nsw i32 %likely, 1
  %reversed = call i32 @llvm.bitreverse.i32(i32 %next)
  %third = fdiv contract float %x, 3.0, !fpmath !0
  %kept = call float @llvm.arithmetic.fence.f32(float %third)
  %cached = call ptr addrspace(1) @llvm.ptr.annotation.p1.p1(ptr addrspace(1) %p, ptr addrspace(1) @controls, ptr addrspace(1) null, i32 0, ptr addrspace(1) null)
  store float %kept, ptr addrspace(1) %cached, !noalias !1
  ret i32 %reversed
}

; CHECK: OpIMul %[[#ODD]]
; CHECK: OpFAdd %[[#BFLOAT]]
; CHECK: OpAtomicFAddEXT %[[#BFLOAT]]
; CHECK: OpCrossWorkgroupCastToPtrINTEL
; CHECK: OpAtomicFAddEXT
define spir_kernel void @types(ptr addrspace(1) %p, i13 %odd, bfloat %x, <2 x half> %pair) !max_work_group_size !4 {
  %square = mul i13 %odd, %odd
  store i13 %square, ptr addrspace(1) %p
  %twice = fadd bfloat %x, %x
  %old = atomicrmw fadd ptr addrspace(1) %p, bfloat %twice monotonic
  %device = addrspacecast ptr addrspace(1) %p to ptr addrspace(5)
  %both = atomicrmw fadd ptr addrspace(5) %device, <2 x half> %pair monotonic
  ret void
}

!0 = !{float 2.5}
!1 = !{!2}
!2 = distinct !{!2, !3}
!3 = distinct !{!3}
!4 = !{i32 4, i32 2, i32 1}
