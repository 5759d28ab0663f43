; RUN: llc -mcpu=gfx942 -O0 -stop-after=access-images-as-buffers < %s | FileCheck %s
; RUN: llc -mcpu=gfx90a < %S/Inputs/image-atomic.ll | FileCheck %s --check-prefix=NATIVE
; RUN: not llc -mcpu=gfx942 < %S/Inputs/image-atomic.ll 2>&1 | FileCheck %s --check-prefix=LACKS
; NATIVE: image_atomic_add
; LACKS: :4:3: error: {{.*}} needs image_atomic_add, which gfx942 lacks; these have it: {{.*}}gfx90a

target triple = "amdgcn-amd-amdhsa"

; An image is checked once. A constant sampler leaves no trace of the modes that it does not have, even without the
; optimizer, and only the channels in use are loaded.
; CHECK-LABEL: @copy_red(
; CHECK: call void @llvm.trap()
; CHECK-NOT: {{urem|fmul|fsub|select|llvm.trap}}
; CHECK: call float @llvm.amdgcn.struct.buffer.load.format.f32(<4 x i32> [[BUFFER:%[0-9]+]],
; CHECK-NOT: {{buffer.load|llvm.trap}}
; CHECK: call void @llvm.amdgcn.struct.buffer.store.format.v4f32(<4 x float> {{%[0-9]+}}, <4 x i32> [[BUFFER]],
define amdgpu_kernel void @copy_red(<8 x i32> %image, float %s, float %t, i32 %x, i32 %y) {
  %texel = call <4 x float> @llvm.amdgcn.image.sample.lz.2d.v4f32.f32.v8i32.v4i32(i32 15, float %s, float %t, <8 x i32> %image, <4 x i32> <i32 32914, i32 0, i32 0, i32 0>, i1 false, i32 0, i32 0)
  %red = extractelement <4 x float> %texel, i32 0
  call void @llvm.amdgcn.image.store.2d.f32.i32.v8i32(float %red, i32 1, i32 %x, i32 %y, <8 x i32> %image, i32 0, i32 0)
  ret void
}

; A check on one path does not cover another.
; CHECK-LABEL: @two_paths(
; CHECK-COUNT-2: call void @llvm.trap()
define amdgpu_kernel void @two_paths(<8 x i32> %image, i1 %both) {
  br i1 %both, label %first, label %second
first:
  call void @llvm.amdgcn.image.store.1d.f32.i32.v8i32(float 1.0, i32 1, i32 0, <8 x i32> %image, i32 0, i32 0)
  br label %second
second:
  call void @llvm.amdgcn.image.store.1d.f32.i32.v8i32(float 2.0, i32 1, i32 1, <8 x i32> %image, i32 0, i32 0)
  ret void
}
