; Builtins under their SPIR-V names give the same on the interpreter, on AMD's GPUs and on Vulkan.
; REQUIRES: vulkan, spirv-tools
; RUN: wavesmith run %s --global 4 --local 4 'i32[]:-3,1,4,2' 'i32[20]' 'i32[]:0,0,5,7' | FileCheck %s
; RUN: wavesmith compile %s --target gfx1100 -o %t.hsaco
; RUN: wavesmith run %t.hsaco --global 4 --local 4 'i32[]:-3,1,4,2' 'i32[20]' 'i32[]:0,0,5,7' | FileCheck %s
; RUN: wavesmith compile %s --target vulkan -o %t.spv && spirv-val --target-env vulkan1.3 %t.spv
; RUN: wavesmith-process run %t.spv --global 4 --local 4 'i32[]:-3,1,4,2' 'i32[20]' 'i32[]:0,0,5,7' | FileCheck %s
target triple = "spirv64-unknown-unknown"

@__spirv_BuiltInGlobalInvocationId = external addrspace(1) constant <3 x i64>
@__spirv_BuiltInWorkgroupSize = external addrspace(7) constant <3 x i64>
@shared = internal addrspace(3) global [4 x i32] undef

; Five results for each work-item: its mirror's input, a scan, a minimum, a conversion, and a neighbour's input.
; CHECK: i32[]:2,-3,2,0,1,4,-2,1,1,-3,1,2,2,3,2,-3,4,2,2,4
; CHECK: i32[]:4,-3,9,7
define spir_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out, ptr addrspace(1) %totals) {
  %ids = load <3 x i64>, ptr addrspace(4) addrspacecast (ptr addrspace(1) @__spirv_BuiltInGlobalInvocationId to ptr addrspace(4))
  %i = extractelement <3 x i64> %ids, i32 0
  %z = call spir_func i64 @_Z32__spirv_BuiltInLocalInvocationIdi(i32 2)
  %axis = getelementptr i64, ptr addrspace(7) @__spirv_BuiltInWorkgroupSize, i64 %z
  %width = load i64, ptr addrspace(7) %axis
  %height = load i64, ptr addrspace(7) getelementptr (i8, ptr addrspace(7) @__spirv_BuiltInWorkgroupSize, i64 8)
  %x.at = getelementptr i32, ptr addrspace(1) %in, i64 %i
  %x = load i32, ptr addrspace(1) %x.at

  %own = getelementptr i32, ptr addrspace(3) @shared, i64 %i
  store i32 %x, ptr addrspace(3) %own
  call spir_func void @_Z22__spirv_ControlBarrieriii(i32 2, i32 2, i32 272)
  %last = sub i64 %width, %height
  %mirror = sub i64 %last, %i
  %other = getelementptr i32, ptr addrspace(3) @shared, i64 %mirror
  %r0 = load i32, ptr addrspace(3) %other
  %r1 = call spir_func i32 @_Z17__spirv_GroupIAddiii(i32 2, i32 1, i32 %x)
  %r2 = call spir_func i32 @_Z17__spirv_ocl_u_minjj(i32 %x, i32 2)
  %f = sitofp i32 %x to float
  %scaled = fmul float %f, 0.625
  %r3 = call spir_func i32 @_Z33__spirv_ConvertFToU_Ruint_sat_rtpf(float %scaled)
  %r4 = call spir_func i32 @_Z33__spirv_GroupNonUniformShuffleXoriij(i32 3, i32 %x, i32 1)
  %v0 = insertelement <4 x i32> poison, i32 %r0, i32 0
  %v1 = insertelement <4 x i32> %v0, i32 %r1, i32 1
  %v2 = insertelement <4 x i32> %v1, i32 %r2, i32 2
  %v3 = insertelement <4 x i32> %v2, i32 %r3, i32 3
  %row = getelementptr [5 x i32], ptr addrspace(1) %out, i64 %i
  call spir_func void @_Z19__spirv_ocl_vstorenDv4_imPU3AS1i(<4 x i32> %v3, i64 0, ptr addrspace(1) %row)
  %end = getelementptr i32, ptr addrspace(1) %row, i64 4
  store i32 %r4, ptr addrspace(1) %end

  %sum = call spir_func i32 @_Z18__spirv_AtomicIAddPU3AS1iiii(ptr addrspace(1) %totals, i32 1, i32 0, i32 %x)
  %largest = getelementptr i32, ptr addrspace(1) %totals, i64 1
  %old = call spir_func i32 @_Z18__spirv_AtomicUMaxPU3AS1jiij(ptr addrspace(1) %largest, i32 1, i32 16, i32 %x)
  %nine = call spir_func i32 @_Z20__spirv_SpecConstantii(i32 0, i32 9)
  %five = getelementptr i32, ptr addrspace(1) %totals, i64 2
  %a = call spir_func i32 @_Z29__spirv_AtomicCompareExchangePU3AS1iiiiii(ptr addrspace(1) %five, i32 1, i32 8, i32 2, i32 %nine, i32 5)
  %seven = getelementptr i32, ptr addrspace(1) %totals, i64 3
  %b = call spir_func i32 @_Z29__spirv_AtomicCompareExchangePU3AS1iiiiii(ptr addrspace(1) %seven, i32 1, i32 8, i32 2, i32 %nine, i32 5)
  ret void
}

declare spir_func i64 @_Z32__spirv_BuiltInLocalInvocationIdi(i32)
declare spir_func void @_Z22__spirv_ControlBarrieriii(i32, i32, i32) convergent
declare spir_func i32 @_Z17__spirv_GroupIAddiii(i32, i32, i32) convergent
declare spir_func i32 @_Z33__spirv_GroupNonUniformShuffleXoriij(i32, i32, i32) convergent
declare spir_func i32 @_Z17__spirv_ocl_u_minjj(i32, i32)
declare spir_func i32 @_Z33__spirv_ConvertFToU_Ruint_sat_rtpf(float)
declare spir_func void @_Z19__spirv_ocl_vstorenDv4_imPU3AS1i(<4 x i32>, i64, ptr addrspace(1))
declare spir_func i32 @_Z18__spirv_AtomicIAddPU3AS1iiii(ptr addrspace(1), i32, i32, i32)
declare spir_func i32 @_Z18__spirv_AtomicUMaxPU3AS1jiij(ptr addrspace(1), i32, i32, i32)
declare spir_func i32 @_Z20__spirv_SpecConstantii(i32, i32)
declare spir_func i32 @_Z29__spirv_AtomicCompareExchangePU3AS1iiiiii(ptr addrspace(1), i32, i32, i32, i32, i32)
