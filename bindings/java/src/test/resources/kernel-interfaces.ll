; Kernels that between them have every kind of argument, and each attribute that the descriptor or the metadata shows.
@tile = addrspace(3) global [100 x i32] poison
@dynamic = external addrspace(3) global [0 x i32]

define amdgpu_kernel void @nothing() #0 {
  ret void
}

define amdgpu_kernel void @values(i1 %a, i8 %b, i16 %c, <3 x i16> %d, i64 %e, half %f, <3 x i32> %g, i24 %h,
    { i8, i64 } %i, [3 x i16] %j, <16 x double> %k, i128 %l, {} %m, i8 %last) #0 {
  ret void
}

define amdgpu_kernel void @pointers(ptr %flat, ptr addrspace(1) noalias readonly %in,
    ptr addrspace(1) noalias writeonly %out, ptr addrspace(3) align 16 %local, ptr addrspace(3) %plain,
    ptr addrspace(4) %constant, ptr addrspace(4) byref({ i8, i32 }) align 64 %reference, ptr addrspace(6) %near,
    <2 x ptr addrspace(1)> %pair) {
  ret void
}

define amdgpu_kernel void @opencl(ptr addrspace(1) %data, ptr addrspace(4) %image, ptr addrspace(4) %sampler,
    ptr addrspace(1) %pipe, ptr addrspace(1) %queue) #1 !kernel_arg_access_qual !1 !kernel_arg_type !2
    !kernel_arg_base_type !2 !kernel_arg_type_qual !3 !kernel_arg_name !4 !reqd_work_group_size !5
    !work_group_size_hint !5 !vec_type_hint !6 {
  ret void
}

define amdgpu_kernel void @lds(i32 %index) {
  %at = getelementptr i32, ptr addrspace(3) @tile, i32 %index
  store volatile i32 1, ptr addrspace(3) %at
  store volatile i32 2, ptr addrspace(3) @dynamic
  ret void
}

define amdgpu_kernel void @modes() #2 {
  ret void
}

define amdgpu_kernel void @enqueued() !associated !7 {
  ret void
}
@enqueued.handle = addrspace(1) externally_initialized constant { ptr addrspace(1), i32, i32 } zeroinitializer, section ".amdgpu.kernel.runtime.handle"

attributes #0 = { "amdgpu-no-implicitarg-ptr" "amdgpu-no-dispatch-ptr" "amdgpu-no-queue-ptr" "amdgpu-no-dispatch-id"
  "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z"
  "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" }
attributes #1 = { "amdgpu-flat-work-group-size"="32,32" "uniform-work-group-size"="true" "amdgpu-no-hostcall-ptr"
  "amdgpu-no-heap-ptr" "amdgpu-no-default-queue" "amdgpu-max-num-workgroups"="4,5,6" }
attributes #2 = { "denormal-fp-math-f32"="preserve-sign,ieee" "denormal-fp-math"="ieee,preserve-sign"
  "amdgpu-ieee"="false" "amdgpu-dx10-clamp"="false" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-completion-action" }

!opencl.ocl.version = !{!0}
!0 = !{i32 2, i32 0}
!1 = !{!"none", !"read_only", !"none", !"write_only", !"none"}
!2 = !{!"float*", !"image2d_t", !"sampler_t", !"int", !"queue_t"}
!3 = !{!"const restrict volatile", !"", !"", !"pipe", !""}
!4 = !{!"data", !"image", !"sampler", !"pipe", !"queue"}
!5 = !{i32 8, i32 4, i32 1}
!6 = !{<4 x i16> poison, i32 0}
!7 = !{ptr addrspace(1) @enqueued.handle}
