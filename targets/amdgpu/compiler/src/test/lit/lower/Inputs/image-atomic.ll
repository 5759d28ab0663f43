target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @count(<8 x i32> %image, i32 %x) {
  %old = call i32 @llvm.amdgcn.image.atomic.add.1d.i32.i32.v8i32(i32 1, i32 %x, <8 x i32> %image, i32 0, i32 0)
  ret void
}
