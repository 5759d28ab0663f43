; ModuleID = 'histogram.cl'
source_filename = "histogram.cl"
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

@histogram.bins = internal addrspace(3) global [16 x i32] undef, align 4

; Function Attrs: convergent nofree norecurse nounwind
define protected amdgpu_kernel void @histogram(ptr addrspace(1) noundef readonly align 4 captures(none) %0, i32 noundef %1, i32 noundef %2, i32 noundef %3, ptr addrspace(1) noundef align 4 captures(none) %4) local_unnamed_addr #0 !kernel_arg_addr_space !8 !kernel_arg_access_qual !9 !kernel_arg_type !10 !kernel_arg_base_type !11 !kernel_arg_type_qual !12 !reqd_work_group_size !13 {
  %6 = tail call i32 @llvm.amdgcn.workitem.id.x()
  %7 = tail call i32 @llvm.amdgcn.workgroup.id.x()
  %8 = shl i32 %7, 6
  %9 = add i32 %8, %6
  %10 = icmp samesign ult i32 %6, 16
  br i1 %10, label %11, label %13

11:                                               ; preds = %5
  %12 = getelementptr inbounds nuw i32, ptr addrspace(3) @histogram.bins, i32 %6
  store i32 0, ptr addrspace(3) %12, align 4, !tbaa !4
  br label %13

13:                                               ; preds = %11, %5
  fence syncscope("workgroup") release
  tail call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %14 = icmp slt i32 %9, %1
  br i1 %14, label %15, label %59

15:                                               ; preds = %13
  %16 = srem i32 %9, %2
  %17 = icmp slt i32 %3, 0
  br i1 %17, label %26, label %18

18:                                               ; preds = %15
  %19 = sub nsw i32 0, %3
  br label %30

20:                                               ; preds = %54
  %21 = sitofp i32 %55 to float
  %22 = fdiv float %56, %21
  %23 = fmul float %22, 1.600000e+01
  %24 = tail call float @llvm.minnum.f32(float %23, float 1.500000e+01)
  %25 = fptosi float %24 to i32
  br label %26

26:                                               ; preds = %20, %15
  %27 = phi i32 [ 15, %15 ], [ %25, %20 ]
  %28 = getelementptr inbounds i32, ptr addrspace(3) @histogram.bins, i32 %27
  %29 = atomicrmw add ptr addrspace(3) %28, i32 1 seq_cst, align 4
  br label %59

30:                                               ; preds = %18, %54
  %31 = phi float [ %56, %54 ], [ 0.000000e+00, %18 ]
  %32 = phi i32 [ %55, %54 ], [ 0, %18 ]
  %33 = phi i32 [ %57, %54 ], [ %19, %18 ]
  %34 = add nsw i32 %33, %16
  %35 = icmp sgt i32 %34, -1
  %36 = icmp slt i32 %34, %2
  %37 = and i1 %35, %36
  br i1 %37, label %38, label %54

38:                                               ; preds = %30
  %39 = add nsw i32 %33, %9
  %40 = sext i32 %39 to i64
  %41 = getelementptr inbounds <4 x i8>, ptr addrspace(1) %0, i64 %40
  %42 = load <4 x i8>, ptr addrspace(1) %41, align 4, !tbaa !14, !amdgpu.noclobber !15
  %43 = uitofp <4 x i8> %42 to <4 x float>
  %44 = fdiv <4 x float> %43, <float 2.550000e+02, float 2.550000e+02, float 2.550000e+02, float poison>, !fpmath !16
  %45 = fmul <4 x float> %44, <float 2.500000e-01, float 6.250000e-01, float 1.250000e-01, float poison>
  %46 = extractelement <4 x float> %45, i64 0
  %47 = extractelement <4 x float> %45, i64 1
  %48 = fadd float %46, %47
  %49 = extractelement <4 x float> %45, i64 2
  %50 = fadd float %49, %48
  %51 = tail call float @llvm.sqrt.f32(float %50), !fpmath !17
  %52 = fadd float %31, %51
  %53 = add nsw i32 %32, 1
  br label %54

54:                                               ; preds = %38, %30
  %55 = phi i32 [ %53, %38 ], [ %32, %30 ]
  %56 = phi float [ %52, %38 ], [ %31, %30 ]
  %57 = add i32 %33, 1
  %58 = icmp eq i32 %33, %3
  br i1 %58, label %20, label %30

59:                                               ; preds = %26, %13
  fence syncscope("workgroup") release
  tail call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  br i1 %10, label %60, label %68

60:                                               ; preds = %59
  %61 = getelementptr inbounds nuw i32, ptr addrspace(3) @histogram.bins, i32 %6
  %62 = load i32, ptr addrspace(3) %61, align 4, !tbaa !4
  %63 = icmp eq i32 %62, 0
  br i1 %63, label %68, label %64

64:                                               ; preds = %60
  %65 = zext nneg i32 %6 to i64
  %66 = getelementptr inbounds nuw i32, ptr addrspace(1) %4, i64 %65
  %67 = atomicrmw add ptr addrspace(1) %66, i32 %62 seq_cst, align 4
  br label %68

68:                                               ; preds = %59, %60, %64
  ret void
}

; Function Attrs: alwaysinline convergent nofree norecurse nounwind
define protected void @__clang_ocl_kern_imp_histogram(ptr addrspace(1) noundef readonly align 4 captures(none) %0, i32 noundef %1, i32 noundef %2, i32 noundef %3, ptr addrspace(1) noundef align 4 captures(none) %4) local_unnamed_addr #1 !kernel_arg_addr_space !8 !kernel_arg_access_qual !9 !kernel_arg_type !10 !kernel_arg_base_type !11 !kernel_arg_type_qual !12 !reqd_work_group_size !13 {
  %6 = tail call i32 @llvm.amdgcn.workitem.id.x()
  %7 = tail call i32 @llvm.amdgcn.workgroup.id.x()
  %8 = shl i32 %7, 6
  %9 = add i32 %8, %6
  %10 = icmp samesign ult i32 %6, 16
  br i1 %10, label %11, label %13

11:                                               ; preds = %5
  %12 = getelementptr inbounds nuw i32, ptr addrspace(3) @histogram.bins, i32 %6
  store i32 0, ptr addrspace(3) %12, align 4, !tbaa !4
  br label %13

13:                                               ; preds = %11, %5
  fence syncscope("workgroup") release
  tail call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %14 = icmp slt i32 %9, %1
  br i1 %14, label %15, label %59

15:                                               ; preds = %13
  %16 = srem i32 %9, %2
  %17 = icmp slt i32 %3, 0
  br i1 %17, label %26, label %18

18:                                               ; preds = %15
  %19 = sub nsw i32 0, %3
  br label %30

20:                                               ; preds = %54
  %21 = sitofp i32 %55 to float
  %22 = fdiv float %56, %21
  %23 = fmul float %22, 1.600000e+01
  %24 = tail call float @llvm.minnum.f32(float %23, float 1.500000e+01)
  %25 = fptosi float %24 to i32
  br label %26

26:                                               ; preds = %20, %15
  %27 = phi i32 [ 15, %15 ], [ %25, %20 ]
  %28 = getelementptr inbounds i32, ptr addrspace(3) @histogram.bins, i32 %27
  %29 = atomicrmw add ptr addrspace(3) %28, i32 1 seq_cst, align 4
  br label %59

30:                                               ; preds = %18, %54
  %31 = phi float [ %56, %54 ], [ 0.000000e+00, %18 ]
  %32 = phi i32 [ %55, %54 ], [ 0, %18 ]
  %33 = phi i32 [ %57, %54 ], [ %19, %18 ]
  %34 = add nsw i32 %33, %16
  %35 = icmp sgt i32 %34, -1
  %36 = icmp slt i32 %34, %2
  %37 = and i1 %35, %36
  br i1 %37, label %38, label %54

38:                                               ; preds = %30
  %39 = add nsw i32 %33, %9
  %40 = sext i32 %39 to i64
  %41 = getelementptr inbounds <4 x i8>, ptr addrspace(1) %0, i64 %40
  %42 = load <4 x i8>, ptr addrspace(1) %41, align 4, !tbaa !14
  %43 = uitofp <4 x i8> %42 to <4 x float>
  %44 = fdiv <4 x float> %43, <float 2.550000e+02, float 2.550000e+02, float 2.550000e+02, float poison>, !fpmath !16
  %45 = fmul <4 x float> %44, <float 2.500000e-01, float 6.250000e-01, float 1.250000e-01, float poison>
  %46 = extractelement <4 x float> %45, i64 0
  %47 = extractelement <4 x float> %45, i64 1
  %48 = fadd float %46, %47
  %49 = extractelement <4 x float> %45, i64 2
  %50 = fadd float %49, %48
  %51 = tail call float @llvm.sqrt.f32(float %50), !fpmath !17
  %52 = fadd float %31, %51
  %53 = add nsw i32 %32, 1
  br label %54

54:                                               ; preds = %30, %38
  %55 = phi i32 [ %53, %38 ], [ %32, %30 ]
  %56 = phi float [ %52, %38 ], [ %31, %30 ]
  %57 = add i32 %33, 1
  %58 = icmp eq i32 %33, %3
  br i1 %58, label %20, label %30

59:                                               ; preds = %26, %13
  fence syncscope("workgroup") release
  tail call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  br i1 %10, label %60, label %68

60:                                               ; preds = %59
  %61 = getelementptr inbounds nuw i32, ptr addrspace(3) @histogram.bins, i32 %6
  %62 = load i32, ptr addrspace(3) %61, align 4, !tbaa !4
  %63 = icmp eq i32 %62, 0
  br i1 %63, label %68, label %64

64:                                               ; preds = %60
  %65 = zext nneg i32 %6 to i64
  %66 = getelementptr inbounds nuw i32, ptr addrspace(1) %4, i64 %65
  %67 = atomicrmw add ptr addrspace(1) %66, i32 %62 seq_cst, align 4
  br label %68

68:                                               ; preds = %64, %60, %59
  ret void
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #2

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef i32 @llvm.amdgcn.workgroup.id.x() #2

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.minnum.f32(float, float) #3

; Function Attrs: convergent mustprogress nocallback nofree nounwind willreturn
declare void @llvm.amdgcn.s.barrier() #4

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.sqrt.f32(float) #3

attributes #0 = { convergent nofree norecurse nounwind "amdgpu-flat-work-group-size"="64,64" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #1 = { alwaysinline convergent nofree norecurse nounwind "amdgpu-flat-work-group-size"="64,64" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #2 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #3 = { mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #4 = { convergent mustprogress nocallback nofree nounwind willreturn }

!llvm.module.flags = !{!0, !1, !2}
!opencl.ocl.version = !{!3}
!llvm.errno.tbaa = !{!4}

!0 = !{i32 1, !"amdhsa_code_object_version", i32 600}
!1 = !{i32 1, !"wchar_size", i32 4}
!2 = !{i32 8, !"PIC Level", i32 2}
!3 = !{i32 2, i32 0}
!4 = !{!5, !5, i64 0}
!5 = !{!"int", !6, i64 0}
!6 = !{!"omnipotent char", !7, i64 0}
!7 = !{!"Simple C/C++ TBAA"}
!8 = !{i32 1, i32 0, i32 0, i32 0, i32 1}
!9 = !{!"none", !"none", !"none", !"none", !"none"}
!10 = !{!"uchar4*", !"int", !"int", !"int", !"uint*"}
!11 = !{!"uchar __attribute__((ext_vector_type(4)))*", !"int", !"int", !"int", !"uint*"}
!12 = !{!"const", !"", !"", !"", !""}
!13 = !{i32 64, i32 1, i32 1}
!14 = !{!6, !6, i64 0}
!15 = !{}
!16 = !{float 2.500000e+00}
!17 = !{float 3.000000e+00}
