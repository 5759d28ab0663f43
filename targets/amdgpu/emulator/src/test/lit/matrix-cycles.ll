; A product holds the matrix unit for its passes: a hundred of eight passes take 3,200 cycles, and the wave issues in few.
; RUN: wavesmith compile %s --target gfx942 -o %t.hsaco
; RUN: wavesmith run %t.hsaco --global 64 'f32[16]' --cycles | FileCheck %s
; CHECK: waves: 1, {{.*}} estimated cycles: {{3[2-9][0-9][0-9]}}, of them busy: {{1?[0-9][0-9][0-9]$}}

define amdgpu_kernel void @square(ptr addrspace(1) %out) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi <16 x float> [ zeroinitializer, %entry ], [ %two, %loop ]
  %one = call <16 x float> @llvm.amdgcn.mfma.f32.32x32x8f16(<4 x half> splat (half 1.0), <4 x half> splat (half 1.0), <16 x float> %sum, i32 0, i32 0, i32 0)
  %two = call <16 x float> @llvm.amdgcn.mfma.f32.32x32x8f16(<4 x half> splat (half 1.0), <4 x half> splat (half 1.0), <16 x float> %one, i32 0, i32 0, i32 0)
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, 50
  br i1 %again, label %loop, label %done
done:
  store <16 x float> %two, ptr addrspace(1) %out
  ret void
}
