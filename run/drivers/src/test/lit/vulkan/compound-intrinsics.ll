; Intrinsics that no GPU has, and maths on doubles, give the same on every target.
; REQUIRES: vulkan, spirv-tools
; RUN: wavesmith compile %s --target gfx942 -o %t.hsaco
; RUN: wavesmith run %t.hsaco --global 1 'i32[]:1,2,3,4' f64:0.5 'i32[28]' | FileCheck %s
; RUN: wavesmith compile %s --target vulkan -o %t.spv && spirv-val --target-env vulkan1.3 %t.spv
; RUN: wavesmith-process run %t.spv --global 1 'i32[]:1,2,3,4' f64:0.5 'i32[28]' | FileCheck %s
; RUN: wavesmith compile %s --target spirv64 -o %t.spv && spirv-val %t.spv
target triple = "spirv64-unknown-unknown"

; CHECK: argument 3 = i32[]:7,10,15,22,
; CHECK-SAME: 3,4,1,2,
; CHECK-SAME: 2,4,3,4,
; CHECK-SAME: 1,4,5,16,
; CHECK-SAME: 2,4,0,0,
; CHECK-SAME: 8,8,8,0,
; CHECK-SAME: -3,462,1000,546
define spir_kernel void @k(ptr addrspace(1) %in, double %half, ptr addrspace(1) %out) {
  %v = load <4 x i32>, ptr addrspace(1) %in
  %product = call <4 x i32> @llvm.matrix.multiply.v4i32.v4i32.v4i32(<4 x i32> %v, <4 x i32> %v, i32 2, i32 2, i32 2)
  store <4 x i32> %product, ptr addrspace(1) %out
  %spliced = call <4 x i32> @llvm.vector.splice.right.v4i32(<4 x i32> %v, <4 x i32> %v, i32 2)
  %p1 = getelementptr <4 x i32>, ptr addrspace(1) %out, i64 1
  store <4 x i32> %spliced, ptr addrspace(1) %p1
  %odd = trunc <4 x i32> %v to <4 x i1>
  %even = xor <4 x i1> %odd, splat (i1 true)
  %packed = call <4 x i32> @llvm.experimental.vector.compress.v4i32(<4 x i32> %v, <4 x i1> %even, <4 x i32> %v)
  %p2 = getelementptr <4 x i32>, ptr addrspace(1) %out, i64 2
  store <4 x i32> %packed, ptr addrspace(1) %p2
  %carryless = call <4 x i32> @llvm.clmul.v4i32(<4 x i32> %v, <4 x i32> %v)
  %p3 = getelementptr <4 x i32>, ptr addrspace(1) %out, i64 3
  store <4 x i32> %carryless, ptr addrspace(1) %p3
  %sums = call <4 x i32> @llvm.vp.add.v4i32(<4 x i32> %v, <4 x i32> %v, <4 x i1> splat (i1 true), i32 2)
  %p4 = getelementptr <4 x i32>, ptr addrspace(1) %out, i64 4
  call void @llvm.vp.store.v4i32.p1(<4 x i32> %sums, ptr addrspace(1) %p4, <4 x i1> splat (i1 true), i32 2)
  %three = extractelement <4 x i32> %v, i32 2
  %p5 = getelementptr <4 x i32>, ptr addrspace(1) %out, i64 5
  call void @llvm.experimental.memset.pattern.p1.i32.i32(ptr addrspace(1) align 4 %p5, i32 8, i32 %three, i1 false)

  %quotient = call i32 @llvm.sdiv.fix.i32(i32 -4, i32 %three, i32 1)
  %tanh = call double @llvm.tanh.f64(double %half)
  %both = call { double, double } @llvm.sincospi.f64(double %half)
  %sine = extractvalue { double, double } %both, 0
  %tan = call double @llvm.tan.f64(double %half)
  %d1 = insertelement <4 x double> zeroinitializer, double %tanh, i32 1
  %d2 = insertelement <4 x double> %d1, double %sine, i32 2
  %d3 = insertelement <4 x double> %d2, double %tan, i32 3
  %scaled = fmul <4 x double> %d3, splat (double 1000.0)
  %whole = fptosi <4 x double> %scaled to <4 x i32>
  %last = insertelement <4 x i32> %whole, i32 %quotient, i32 0
  %p6 = getelementptr <4 x i32>, ptr addrspace(1) %out, i64 6
  store <4 x i32> %last, ptr addrspace(1) %p6
  ret void
}
