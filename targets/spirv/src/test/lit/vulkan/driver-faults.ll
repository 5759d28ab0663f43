; Two forms are valid, but give wrong values on NVIDIA's driver.
; RUN: wavesmith compile %s --target vulkan -S -o - | FileCheck %s
target triple = "spirv64-unknown-unknown"

; CHECK-DAG: %[[#SHORT:]] = OpTypeInt 16 0
; CHECK-DAG: %[[#WORD:]] = OpTypeInt 32 0
; CHECK-NOT: OpBitwiseOr %[[#SHORT]]
; CHECK: OpIAdd %[[#SHORT]]
; CHECK-COUNT-2: OpConvertFToU %[[#WORD]]
; CHECK-NOT: OpConvertFToU
define spir_kernel void @k(ptr addrspace(1) %shorts, ptr addrspace(1) %longs, float %x) {
  %short = load i16, ptr addrspace(1) %shorts
  %swapped = call i16 @llvm.bswap.i16(i16 %short)
  store i16 %swapped, ptr addrspace(1) %shorts
  %long = fptoui float %x to i64
  store i64 %long, ptr addrspace(1) %longs
  ret void
}
