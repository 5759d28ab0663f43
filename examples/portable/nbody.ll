; ModuleID = 'nbody.cl'
source_filename = "nbody.cl"
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-n8:16:32:64-G1"
target triple = "spirv64"

@nbody.near = internal unnamed_addr addrspace(3) global [128 x <4 x float>] undef, align 16

; Function Attrs: convergent norecurse nounwind
define spir_kernel void @nbody(i32 noundef %n, ptr addrspace(1) noalias noundef readonly align 16 captures(none) %bodies, ptr addrspace(1) noalias noundef writeonly align 16 captures(none) %pulls) local_unnamed_addr #0 !kernel_arg_addr_space !7 !kernel_arg_access_qual !8 !kernel_arg_type !9 !kernel_arg_base_type !10 !kernel_arg_type_qual !11 {
entry:
  tail call void @llvm.experimental.noalias.scope.decl(metadata !12)
  tail call void @llvm.experimental.noalias.scope.decl(metadata !15)
  %call.i = tail call spir_func i64 @_Z12get_local_idj(i32 noundef 0) #6
  %conv.i = trunc i64 %call.i to i32
  %call1.i = tail call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #6
  %cmp.i3.not = icmp eq i32 %n, 0
  br i1 %cmp.i3.not, label %__clang_ocl_kern_imp_nbody.exit, label %for.body.i.lr.ph

for.body.i.lr.ph:                                 ; preds = %entry
  %arrayidx.i = getelementptr inbounds nuw <4 x float>, ptr addrspace(1) %bodies, i64 %call1.i
  %0 = load <4 x float>, ptr addrspace(1) %arrayidx.i, align 16, !tbaa !17, !alias.scope !12, !noalias !15
  %idxprom4.i = and i64 %call.i, 4294967295
  %arrayidx5.i = getelementptr inbounds nuw <4 x float>, ptr addrspace(3) @nbody.near, i64 %idxprom4.i
  %1 = extractelement <4 x float> %0, i64 0
  %2 = extractelement <4 x float> %0, i64 1
  %3 = extractelement <4 x float> %0, i64 2
  br label %for.body.i

for.body.i:                                       ; preds = %for.body.i.lr.ph, %for.cond.cleanup9.i
  %pull.0.i5 = phi <4 x float> [ zeroinitializer, %for.body.i.lr.ph ], [ %20, %for.cond.cleanup9.i ]
  %start.0.i4 = phi i32 [ 0, %for.body.i.lr.ph ], [ %add24.i, %for.cond.cleanup9.i ]
  %add.i = add i32 %start.0.i4, %conv.i
  %idxprom.i = zext i32 %add.i to i64
  %arrayidx3.i = getelementptr inbounds nuw <4 x float>, ptr addrspace(1) %bodies, i64 %idxprom.i
  %4 = load <4 x float>, ptr addrspace(1) %arrayidx3.i, align 16, !tbaa !17, !alias.scope !12, !noalias !15
  store <4 x float> %4, ptr addrspace(3) %arrayidx5.i, align 16, !tbaa !17, !noalias !18
  tail call spir_func void @_Z7barrierj(i32 noundef 1) #7, !noalias !18
  br label %for.body10.i

for.cond.cleanup9.i:                              ; preds = %for.body10.i
  tail call spir_func void @_Z7barrierj(i32 noundef 1) #7, !noalias !18
  %add24.i = add i32 %start.0.i4, 128
  %cmp.i = icmp ult i32 %add24.i, %n
  br i1 %cmp.i, label %for.body.i, label %__clang_ocl_kern_imp_nbody.exit

for.body10.i:                                     ; preds = %for.body.i, %for.body10.i
  %indvars.iv = phi i64 [ 0, %for.body.i ], [ %indvars.iv.next, %for.body10.i ]
  %pull.1.i2 = phi <4 x float> [ %pull.0.i5, %for.body.i ], [ %20, %for.body10.i ]
  %arrayidx12.i = getelementptr inbounds nuw <4 x float>, ptr addrspace(3) @nbody.near, i64 %indvars.iv
  %5 = load <4 x float>, ptr addrspace(3) %arrayidx12.i, align 16, !tbaa !17, !noalias !18
  %6 = extractelement <4 x float> %5, i64 0
  %sub.i = fsub float %6, %1
  %7 = extractelement <4 x float> %5, i64 1
  %sub13.i = fsub float %7, %2
  %8 = extractelement <4 x float> %5, i64 2
  %sub14.i = fsub float %8, %3
  %mul15.i = fmul float %sub13.i, %sub13.i
  %9 = tail call float @llvm.fmuladd.f32(float %sub.i, float %sub.i, float %mul15.i)
  %10 = tail call float @llvm.fmuladd.f32(float %sub14.i, float %sub14.i, float %9)
  %add16.i = fadd float %10, 0x3F847AE140000000
  %call17.i = tail call spir_func float @_Z12native_rsqrtf(float noundef %add16.i) #6
  %11 = extractelement <4 x float> %5, i64 3
  %mul.i = fmul float %11, %call17.i
  %mul18.i = fmul float %call17.i, %mul.i
  %mul19.i = fmul float %call17.i, %mul18.i
  %12 = extractelement <4 x float> %pull.1.i2, i64 0
  %13 = tail call float @llvm.fmuladd.f32(float %sub.i, float %mul19.i, float %12)
  %14 = insertelement <4 x float> %pull.1.i2, float %13, i64 0
  %15 = extractelement <4 x float> %pull.1.i2, i64 1
  %16 = tail call float @llvm.fmuladd.f32(float %sub13.i, float %mul19.i, float %15)
  %17 = insertelement <4 x float> %14, float %16, i64 1
  %18 = extractelement <4 x float> %pull.1.i2, i64 2
  %19 = tail call float @llvm.fmuladd.f32(float %sub14.i, float %mul19.i, float %18)
  %20 = insertelement <4 x float> %17, float %19, i64 2
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1
  %exitcond.not = icmp eq i64 %indvars.iv.next, 128
  br i1 %exitcond.not, label %for.cond.cleanup9.i, label %for.body10.i

__clang_ocl_kern_imp_nbody.exit:                  ; preds = %for.cond.cleanup9.i, %entry
  %pull.0.i.lcssa = phi <4 x float> [ zeroinitializer, %entry ], [ %20, %for.cond.cleanup9.i ]
  %call26.i = tail call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #6
  %arrayidx27.i = getelementptr inbounds nuw <4 x float>, ptr addrspace(1) %pulls, i64 %call26.i
  store <4 x float> %pull.0.i.lcssa, ptr addrspace(1) %arrayidx27.i, align 16, !tbaa !17, !alias.scope !15, !noalias !12
  ret void
}

; Function Attrs: alwaysinline convergent norecurse nounwind
define spir_func void @__clang_ocl_kern_imp_nbody(i32 noundef %n, ptr addrspace(1) noalias noundef readonly align 16 captures(none) %bodies, ptr addrspace(1) noalias noundef writeonly align 16 captures(none) %pulls) local_unnamed_addr #1 !kernel_arg_addr_space !7 !kernel_arg_access_qual !8 !kernel_arg_type !9 !kernel_arg_base_type !10 !kernel_arg_type_qual !11 {
entry:
  %call = tail call spir_func i64 @_Z12get_local_idj(i32 noundef 0) #6
  %conv = trunc i64 %call to i32
  %call1 = tail call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #6
  %cmp57.not = icmp eq i32 %n, 0
  br i1 %cmp57.not, label %for.cond.cleanup, label %for.body.lr.ph

for.body.lr.ph:                                   ; preds = %entry
  %arrayidx = getelementptr inbounds nuw <4 x float>, ptr addrspace(1) %bodies, i64 %call1
  %0 = load <4 x float>, ptr addrspace(1) %arrayidx, align 16, !tbaa !17
  %idxprom4 = and i64 %call, 4294967295
  %arrayidx5 = getelementptr inbounds nuw <4 x float>, ptr addrspace(3) @nbody.near, i64 %idxprom4
  %1 = extractelement <4 x float> %0, i64 0
  %2 = extractelement <4 x float> %0, i64 1
  %3 = extractelement <4 x float> %0, i64 2
  br label %for.body

for.cond.cleanup:                                 ; preds = %for.cond.cleanup9, %entry
  %pull.0.lcssa = phi <4 x float> [ zeroinitializer, %entry ], [ %20, %for.cond.cleanup9 ]
  %call26 = tail call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #6
  %arrayidx27 = getelementptr inbounds nuw <4 x float>, ptr addrspace(1) %pulls, i64 %call26
  store <4 x float> %pull.0.lcssa, ptr addrspace(1) %arrayidx27, align 16, !tbaa !17
  ret void

for.body:                                         ; preds = %for.body.lr.ph, %for.cond.cleanup9
  %pull.059 = phi <4 x float> [ zeroinitializer, %for.body.lr.ph ], [ %20, %for.cond.cleanup9 ]
  %start.058 = phi i32 [ 0, %for.body.lr.ph ], [ %add24, %for.cond.cleanup9 ]
  %add = add i32 %start.058, %conv
  %idxprom = zext i32 %add to i64
  %arrayidx3 = getelementptr inbounds nuw <4 x float>, ptr addrspace(1) %bodies, i64 %idxprom
  %4 = load <4 x float>, ptr addrspace(1) %arrayidx3, align 16, !tbaa !17
  store <4 x float> %4, ptr addrspace(3) %arrayidx5, align 16, !tbaa !17
  tail call spir_func void @_Z7barrierj(i32 noundef 1) #7
  br label %for.body10

for.cond.cleanup9:                                ; preds = %for.body10
  tail call spir_func void @_Z7barrierj(i32 noundef 1) #7
  %add24 = add i32 %start.058, 128
  %cmp = icmp ult i32 %add24, %n
  br i1 %cmp, label %for.body, label %for.cond.cleanup

for.body10:                                       ; preds = %for.body, %for.body10
  %indvars.iv = phi i64 [ 0, %for.body ], [ %indvars.iv.next, %for.body10 ]
  %pull.156 = phi <4 x float> [ %pull.059, %for.body ], [ %20, %for.body10 ]
  %arrayidx12 = getelementptr inbounds nuw <4 x float>, ptr addrspace(3) @nbody.near, i64 %indvars.iv
  %5 = load <4 x float>, ptr addrspace(3) %arrayidx12, align 16, !tbaa !17
  %6 = extractelement <4 x float> %5, i64 0
  %sub = fsub float %6, %1
  %7 = extractelement <4 x float> %5, i64 1
  %sub13 = fsub float %7, %2
  %8 = extractelement <4 x float> %5, i64 2
  %sub14 = fsub float %8, %3
  %mul15 = fmul float %sub13, %sub13
  %9 = tail call float @llvm.fmuladd.f32(float %sub, float %sub, float %mul15)
  %10 = tail call float @llvm.fmuladd.f32(float %sub14, float %sub14, float %9)
  %add16 = fadd float %10, 0x3F847AE140000000
  %call17 = tail call spir_func float @_Z12native_rsqrtf(float noundef %add16) #6
  %11 = extractelement <4 x float> %5, i64 3
  %mul = fmul float %11, %call17
  %mul18 = fmul float %call17, %mul
  %mul19 = fmul float %call17, %mul18
  %12 = extractelement <4 x float> %pull.156, i64 0
  %13 = tail call float @llvm.fmuladd.f32(float %sub, float %mul19, float %12)
  %14 = insertelement <4 x float> %pull.156, float %13, i64 0
  %15 = extractelement <4 x float> %pull.156, i64 1
  %16 = tail call float @llvm.fmuladd.f32(float %sub13, float %mul19, float %15)
  %17 = insertelement <4 x float> %14, float %16, i64 1
  %18 = extractelement <4 x float> %pull.156, i64 2
  %19 = tail call float @llvm.fmuladd.f32(float %sub14, float %mul19, float %18)
  %20 = insertelement <4 x float> %17, float %19, i64 2
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1
  %exitcond.not = icmp eq i64 %indvars.iv.next, 128
  br i1 %exitcond.not, label %for.cond.cleanup9, label %for.body10
}

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare spir_func i64 @_Z12get_local_idj(i32 noundef) local_unnamed_addr #2

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare spir_func i64 @_Z13get_global_idj(i32 noundef) local_unnamed_addr #2

; Function Attrs: convergent nounwind
declare spir_func void @_Z7barrierj(i32 noundef) local_unnamed_addr #3

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare spir_func float @_Z12native_rsqrtf(float noundef) local_unnamed_addr #2

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.fmuladd.f32(float, float, float) #4

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: readwrite)
declare void @llvm.experimental.noalias.scope.decl(metadata) #5

attributes #0 = { convergent norecurse nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="true" }
attributes #1 = { alwaysinline convergent norecurse nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="true" }
attributes #2 = { convergent mustprogress nofree nounwind willreturn memory(none) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #3 = { convergent nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #4 = { mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #5 = { nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: readwrite) }
attributes #6 = { convergent nounwind willreturn memory(none) }
attributes #7 = { convergent nounwind }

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
!7 = !{i32 0, i32 1, i32 1}
!8 = !{!"none", !"none", !"none"}
!9 = !{!"uint", !"float4*", !"float4*"}
!10 = !{!"uint", !"float __attribute__((ext_vector_type(4)))*", !"float __attribute__((ext_vector_type(4)))*"}
!11 = !{!"", !"restrict const", !"restrict"}
!12 = !{!13}
!13 = distinct !{!13, !14, !"__clang_ocl_kern_imp_nbody: %bodies"}
!14 = distinct !{!14, !"__clang_ocl_kern_imp_nbody"}
!15 = !{!16}
!16 = distinct !{!16, !14, !"__clang_ocl_kern_imp_nbody: %pulls"}
!17 = !{!5, !5, i64 0}
!18 = !{!13, !16}
