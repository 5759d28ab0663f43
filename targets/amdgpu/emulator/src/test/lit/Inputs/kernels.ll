target triple = "amdgcn-amd-amdhsa"

@shared = internal addrspace(3) global [128 x i32] poison
@primes = addrspace(1) global [4 x i32] [i32 2, i32 3, i32 5, i32 7]
@third = addrspace(1) global ptr addrspace(1) getelementptr (i32, ptr addrspace(1) @primes, i64 2)

define amdgpu_kernel void @scale(float %factor, ptr addrspace(1) %values) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %place = getelementptr float, ptr addrspace(1) %values, i32 %id
  %old = load float, ptr addrspace(1) %place
  %new = fmul float %old, %factor
  store float %new, ptr addrspace(1) %place
  ret void
}

; Each work-item reads what one in another wave wrote, and adds it to its group's total.
define amdgpu_kernel void @exchange(ptr addrspace(1) %totals) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %own = getelementptr i32, ptr addrspace(3) @shared, i32 %id
  %value = add i32 %id, %group
  store i32 %value, ptr addrspace(3) %own
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %mirror = sub i32 127, %id
  %other = getelementptr i32, ptr addrspace(3) @shared, i32 %mirror
  %seen = load i32, ptr addrspace(3) %other
  %total = getelementptr i32, ptr addrspace(1) %totals, i32 %group
  %old = atomicrmw add ptr addrspace(1) %total, i32 %seen syncscope("agent") monotonic
  ret void
}

define internal void @triangle(i32 %n, ptr %result) noinline {
  %slot = alloca i32, addrspace(5)
  store volatile i32 %n, ptr addrspace(5) %slot
  %done = icmp eq i32 %n, 0
  br i1 %done, label %exit, label %recurse
recurse:
  %less = sub i32 %n, 1
  call void @triangle(i32 %less, ptr %result)
  br label %exit
exit:
  %own = load volatile i32, ptr addrspace(5) %slot
  %rest = load i32, ptr %result
  %sum = add i32 %rest, %own
  store i32 %sum, ptr %result
  ret void
}

; Divergent recursion, with a flat pointer into the stack, and a pointer that the loader has to relocate.
define amdgpu_kernel void @triangles(ptr addrspace(1) %results) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pointer = load ptr addrspace(1), ptr addrspace(1) @third
  %five = load i32, ptr addrspace(1) %pointer
  %n = add i32 %id, %five
  %total = alloca i32, addrspace(5)
  store i32 0, ptr addrspace(5) %total
  %flat = addrspacecast ptr addrspace(5) %total to ptr
  call void @triangle(i32 %n, ptr %flat)
  %sum = load i32, ptr addrspace(5) %total
  %place = getelementptr i32, ptr addrspace(1) %results, i32 %id
  store i32 %sum, ptr addrspace(1) %place
  ret void
}

define amdgpu_kernel void @resample(ptr addrspace(4) %from, ptr addrspace(4) %how, ptr addrspace(4) %to)
    !kernel_arg_type !0 !kernel_arg_base_type !0 {
  %x = call i32 @llvm.amdgcn.workitem.id.x()
  %source = load <8 x i32>, ptr addrspace(4) %from
  %sampler = load <4 x i32>, ptr addrspace(4) %how
  %target = load <8 x i32>, ptr addrspace(4) %to
  %s = uitofp i32 %x to float
  %texel = call <4 x float> @llvm.amdgcn.image.sample.lz.2d.v4f32.f32.v8i32.v4i32(i32 15, float %s, float 1.5, <8 x i32> %source, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  call void @llvm.amdgcn.image.store.2d.v4f32.i32.v8i32(<4 x float> %texel, i32 15, i32 %x, i32 0, <8 x i32> %target, i32 0, i32 0)
  ret void
}

!0 = !{!"image2d_t", !"sampler_t", !"image2d_t"}
