; ModuleID = 'saxpy.cl'
source_filename = "saxpy.cl"
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-n8:16:32:64-G1"
target triple = "spirv64"

; Function Attrs: convergent mustprogress nofree norecurse nounwind willreturn memory(argmem: readwrite, inaccessiblemem: readwrite)
define spir_kernel void @saxpy(i32 noundef %n, float noundef %a, ptr addrspace(1) noalias noundef readonly align 16 captures(none) %x, ptr addrspace(1) noalias noundef align 16 captures(none) %y) local_unnamed_addr #0 !kernel_arg_addr_space !7 !kernel_arg_access_qual !8 !kernel_arg_type !9 !kernel_arg_base_type !10 !kernel_arg_type_qual !11 {
entry:
  tail call void @llvm.experimental.noalias.scope.decl(metadata !12)
  tail call void @llvm.experimental.noalias.scope.decl(metadata !15)
  %call.i = tail call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #5
  %conv.i = trunc i64 %call.i to i32
  %cmp.i = icmp ugt i32 %n, %conv.i
  br i1 %cmp.i, label %if.then.i, label %__clang_ocl_kern_imp_saxpy.exit

if.then.i:                                        ; preds = %entry
  %idxprom.i = and i64 %call.i, 4294967295
  %arrayidx.i = getelementptr inbounds nuw <4 x float>, ptr addrspace(1) %x, i64 %idxprom.i
  %0 = load <4 x float>, ptr addrspace(1) %arrayidx.i, align 16, !tbaa !17, !alias.scope !12, !noalias !15
  %arrayidx3.i = getelementptr inbounds nuw <4 x float>, ptr addrspace(1) %y, i64 %idxprom.i
  %1 = load <4 x float>, ptr addrspace(1) %arrayidx3.i, align 16, !tbaa !17, !alias.scope !15, !noalias !12
  %2 = extractelement <4 x float> %0, i64 0
  %3 = extractelement <4 x float> %1, i64 0
  %4 = tail call float @llvm.fmuladd.f32(float %a, float %2, float %3)
  %5 = insertelement <4 x float> poison, float %4, i64 0
  %6 = extractelement <4 x float> %0, i64 1
  %7 = extractelement <4 x float> %1, i64 1
  %8 = tail call float @llvm.fmuladd.f32(float %a, float %6, float %7)
  %9 = insertelement <4 x float> %5, float %8, i64 1
  %10 = extractelement <4 x float> %0, i64 2
  %11 = extractelement <4 x float> %1, i64 2
  %12 = tail call float @llvm.fmuladd.f32(float %a, float %10, float %11)
  %13 = insertelement <4 x float> %9, float %12, i64 2
  %14 = extractelement <4 x float> %0, i64 3
  %15 = extractelement <4 x float> %1, i64 3
  %16 = tail call float @llvm.fmuladd.f32(float %a, float %14, float %15)
  %17 = insertelement <4 x float> %13, float %16, i64 3
  store <4 x float> %17, ptr addrspace(1) %arrayidx3.i, align 16, !tbaa !17, !alias.scope !15, !noalias !12
  br label %__clang_ocl_kern_imp_saxpy.exit

__clang_ocl_kern_imp_saxpy.exit:                  ; preds = %entry, %if.then.i
  ret void
}

; Function Attrs: alwaysinline convergent mustprogress nofree norecurse nounwind willreturn memory(argmem: readwrite)
define spir_func void @__clang_ocl_kern_imp_saxpy(i32 noundef %n, float noundef %a, ptr addrspace(1) noalias noundef readonly align 16 captures(none) %x, ptr addrspace(1) noalias noundef align 16 captures(none) %y) local_unnamed_addr #1 !kernel_arg_addr_space !7 !kernel_arg_access_qual !8 !kernel_arg_type !9 !kernel_arg_base_type !10 !kernel_arg_type_qual !11 {
entry:
  %call = tail call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #5
  %conv = trunc i64 %call to i32
  %cmp = icmp ugt i32 %n, %conv
  br i1 %cmp, label %if.then, label %if.end

if.then:                                          ; preds = %entry
  %idxprom = and i64 %call, 4294967295
  %arrayidx = getelementptr inbounds nuw <4 x float>, ptr addrspace(1) %x, i64 %idxprom
  %0 = load <4 x float>, ptr addrspace(1) %arrayidx, align 16, !tbaa !17
  %arrayidx3 = getelementptr inbounds nuw <4 x float>, ptr addrspace(1) %y, i64 %idxprom
  %1 = load <4 x float>, ptr addrspace(1) %arrayidx3, align 16, !tbaa !17
  %2 = extractelement <4 x float> %0, i64 0
  %3 = extractelement <4 x float> %1, i64 0
  %4 = tail call float @llvm.fmuladd.f32(float %a, float %2, float %3)
  %5 = insertelement <4 x float> poison, float %4, i64 0
  %6 = extractelement <4 x float> %0, i64 1
  %7 = extractelement <4 x float> %1, i64 1
  %8 = tail call float @llvm.fmuladd.f32(float %a, float %6, float %7)
  %9 = insertelement <4 x float> %5, float %8, i64 1
  %10 = extractelement <4 x float> %0, i64 2
  %11 = extractelement <4 x float> %1, i64 2
  %12 = tail call float @llvm.fmuladd.f32(float %a, float %10, float %11)
  %13 = insertelement <4 x float> %9, float %12, i64 2
  %14 = extractelement <4 x float> %0, i64 3
  %15 = extractelement <4 x float> %1, i64 3
  %16 = tail call float @llvm.fmuladd.f32(float %a, float %14, float %15)
  %17 = insertelement <4 x float> %13, float %16, i64 3
  store <4 x float> %17, ptr addrspace(1) %arrayidx3, align 16, !tbaa !17
  br label %if.end

if.end:                                           ; preds = %if.then, %entry
  ret void
}

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare spir_func i64 @_Z13get_global_idj(i32 noundef) local_unnamed_addr #2

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.fmuladd.f32(float, float, float) #3

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: readwrite)
declare void @llvm.experimental.noalias.scope.decl(metadata) #4

attributes #0 = { convergent mustprogress nofree norecurse nounwind willreturn memory(argmem: readwrite, inaccessiblemem: readwrite) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="true" }
attributes #1 = { alwaysinline convergent mustprogress nofree norecurse nounwind willreturn memory(argmem: readwrite) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="true" }
attributes #2 = { convergent mustprogress nofree nounwind willreturn memory(none) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #3 = { mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #4 = { nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: readwrite) }
attributes #5 = { convergent nounwind willreturn memory(none) }

!llvm.module.flags = !{!0, !1}
!opencl.ocl.version = !{!2}
!llvm.errno.tbaa = !{!3}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 7, !"frame-pointer", i32 2}
!2 = !{i32 1, i32 2}
!3 = !{!4, !4, i64 0}
!4 = !{!"int", !5, i64 0}
!5 = !{!"omnipotent char", !6, i64 0}
!6 = !{!"Simple C/C++ TBAA"}
!7 = !{i32 0, i32 0, i32 1, i32 1}
!8 = !{!"none", !"none", !"none", !"none"}
!9 = !{!"uint", !"float", !"float4*", !"float4*"}
!10 = !{!"uint", !"float", !"float __attribute__((ext_vector_type(4)))*", !"float __attribute__((ext_vector_type(4)))*"}
!11 = !{!"", !"", !"restrict const", !"restrict"}
!12 = !{!13}
!13 = distinct !{!13, !14, !"__clang_ocl_kern_imp_saxpy: %x"}
!14 = distinct !{!14, !"__clang_ocl_kern_imp_saxpy"}
!15 = !{!16}
!16 = distinct !{!16, !14, !"__clang_ocl_kern_imp_saxpy: %y"}
!17 = !{!5, !5, i64 0}
