; ModuleID = 'stencil.cl'
source_filename = "stencil.cl"
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-n8:16:32:64-G1"
target triple = "spirv64"

; Function Attrs: convergent mustprogress nofree norecurse nounwind willreturn memory(argmem: readwrite, inaccessiblemem: readwrite)
define spir_kernel void @stencil(i32 noundef %n, ptr addrspace(1) noalias noundef readonly align 4 captures(none) %before, ptr addrspace(1) noalias noundef writeonly align 4 captures(none) %after) local_unnamed_addr #0 !kernel_arg_addr_space !7 !kernel_arg_access_qual !8 !kernel_arg_type !9 !kernel_arg_base_type !9 !kernel_arg_type_qual !10 {
entry:
  tail call void @llvm.experimental.noalias.scope.decl(metadata !11)
  tail call void @llvm.experimental.noalias.scope.decl(metadata !14)
  %call.i = tail call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #5
  %conv.i = trunc i64 %call.i to i32
  %call1.i = tail call spir_func i64 @_Z13get_global_idj(i32 noundef 1) #5
  %conv2.i = trunc i64 %call1.i to i32
  %mul.i = mul i32 %n, %conv2.i
  %add.i = add i32 %mul.i, %conv.i
  %cmp.i = icmp eq i32 %conv.i, 0
  %cmp4.i = icmp eq i32 %conv2.i, 0
  %or.cond.i = select i1 %cmp.i, i1 true, i1 %cmp4.i
  br i1 %or.cond.i, label %if.then.i, label %lor.lhs.false6.i

lor.lhs.false6.i:                                 ; preds = %entry
  %sub.i = add i32 %n, -1
  %cmp7.i = icmp eq i32 %sub.i, %conv.i
  %cmp11.i = icmp eq i32 %sub.i, %conv2.i
  %or.cond57.i = select i1 %cmp7.i, i1 true, i1 %cmp11.i
  br i1 %or.cond57.i, label %if.then.i, label %if.else.i

if.then.i:                                        ; preds = %lor.lhs.false6.i, %entry
  %idxprom.i = zext i32 %add.i to i64
  %arrayidx.i = getelementptr inbounds nuw float, ptr addrspace(1) %before, i64 %idxprom.i
  %0 = load float, ptr addrspace(1) %arrayidx.i, align 4, !tbaa !16, !alias.scope !11, !noalias !14
  br label %__clang_ocl_kern_imp_stencil.exit

if.else.i:                                        ; preds = %lor.lhs.false6.i
  %idxprom15.i = zext i32 %add.i to i64
  %arrayidx16.i = getelementptr inbounds nuw float, ptr addrspace(1) %before, i64 %idxprom15.i
  %1 = load float, ptr addrspace(1) %arrayidx16.i, align 4, !tbaa !16, !alias.scope !11, !noalias !14
  %sub18.i = add i32 %add.i, -1
  %idxprom19.i = zext i32 %sub18.i to i64
  %arrayidx20.i = getelementptr inbounds nuw float, ptr addrspace(1) %before, i64 %idxprom19.i
  %2 = load float, ptr addrspace(1) %arrayidx20.i, align 4, !tbaa !16, !alias.scope !11, !noalias !14
  %add21.i = add i32 %add.i, 1
  %idxprom22.i = zext i32 %add21.i to i64
  %arrayidx23.i = getelementptr inbounds nuw float, ptr addrspace(1) %before, i64 %idxprom22.i
  %3 = load float, ptr addrspace(1) %arrayidx23.i, align 4, !tbaa !16, !alias.scope !11, !noalias !14
  %add24.i = fadd float %2, %3
  %sub25.i = sub i32 %add.i, %n
  %idxprom26.i = zext i32 %sub25.i to i64
  %arrayidx27.i = getelementptr inbounds nuw float, ptr addrspace(1) %before, i64 %idxprom26.i
  %4 = load float, ptr addrspace(1) %arrayidx27.i, align 4, !tbaa !16, !alias.scope !11, !noalias !14
  %add28.i = fadd float %add24.i, %4
  %add29.i = add i32 %add.i, %n
  %idxprom30.i = zext i32 %add29.i to i64
  %arrayidx31.i = getelementptr inbounds nuw float, ptr addrspace(1) %before, i64 %idxprom30.i
  %5 = load float, ptr addrspace(1) %arrayidx31.i, align 4, !tbaa !16, !alias.scope !11, !noalias !14
  %add32.i = fadd float %add28.i, %5
  %mul33.i = fmul float %add32.i, 1.250000e-01
  %6 = tail call float @llvm.fmuladd.f32(float %1, float 5.000000e-01, float %mul33.i)
  br label %__clang_ocl_kern_imp_stencil.exit

__clang_ocl_kern_imp_stencil.exit:                ; preds = %if.then.i, %if.else.i
  %idxprom.i.sink = phi i64 [ %idxprom.i, %if.then.i ], [ %idxprom15.i, %if.else.i ]
  %.sink = phi float [ %0, %if.then.i ], [ %6, %if.else.i ]
  %arrayidx14.i = getelementptr inbounds nuw float, ptr addrspace(1) %after, i64 %idxprom.i.sink
  store float %.sink, ptr addrspace(1) %arrayidx14.i, align 4, !tbaa !16, !alias.scope !14, !noalias !11
  ret void
}

; Function Attrs: alwaysinline convergent mustprogress nofree norecurse nounwind willreturn memory(argmem: readwrite)
define spir_func void @__clang_ocl_kern_imp_stencil(i32 noundef %n, ptr addrspace(1) noalias noundef readonly align 4 captures(none) %before, ptr addrspace(1) noalias noundef writeonly align 4 captures(none) %after) local_unnamed_addr #1 !kernel_arg_addr_space !7 !kernel_arg_access_qual !8 !kernel_arg_type !9 !kernel_arg_base_type !9 !kernel_arg_type_qual !10 {
entry:
  %call = tail call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #5
  %conv = trunc i64 %call to i32
  %call1 = tail call spir_func i64 @_Z13get_global_idj(i32 noundef 1) #5
  %conv2 = trunc i64 %call1 to i32
  %mul = mul i32 %n, %conv2
  %add = add i32 %mul, %conv
  %cmp = icmp eq i32 %conv, 0
  %cmp4 = icmp eq i32 %conv2, 0
  %or.cond = select i1 %cmp, i1 true, i1 %cmp4
  br i1 %or.cond, label %if.then, label %lor.lhs.false6

lor.lhs.false6:                                   ; preds = %entry
  %sub = add i32 %n, -1
  %cmp7 = icmp eq i32 %sub, %conv
  %cmp11 = icmp eq i32 %sub, %conv2
  %or.cond57 = select i1 %cmp7, i1 true, i1 %cmp11
  br i1 %or.cond57, label %if.then, label %if.else

if.then:                                          ; preds = %lor.lhs.false6, %entry
  %idxprom = zext i32 %add to i64
  %arrayidx = getelementptr inbounds nuw float, ptr addrspace(1) %before, i64 %idxprom
  %0 = load float, ptr addrspace(1) %arrayidx, align 4, !tbaa !16
  br label %if.end

if.else:                                          ; preds = %lor.lhs.false6
  %idxprom15 = zext i32 %add to i64
  %arrayidx16 = getelementptr inbounds nuw float, ptr addrspace(1) %before, i64 %idxprom15
  %1 = load float, ptr addrspace(1) %arrayidx16, align 4, !tbaa !16
  %sub18 = add i32 %add, -1
  %idxprom19 = zext i32 %sub18 to i64
  %arrayidx20 = getelementptr inbounds nuw float, ptr addrspace(1) %before, i64 %idxprom19
  %2 = load float, ptr addrspace(1) %arrayidx20, align 4, !tbaa !16
  %add21 = add i32 %add, 1
  %idxprom22 = zext i32 %add21 to i64
  %arrayidx23 = getelementptr inbounds nuw float, ptr addrspace(1) %before, i64 %idxprom22
  %3 = load float, ptr addrspace(1) %arrayidx23, align 4, !tbaa !16
  %add24 = fadd float %2, %3
  %sub25 = sub i32 %add, %n
  %idxprom26 = zext i32 %sub25 to i64
  %arrayidx27 = getelementptr inbounds nuw float, ptr addrspace(1) %before, i64 %idxprom26
  %4 = load float, ptr addrspace(1) %arrayidx27, align 4, !tbaa !16
  %add28 = fadd float %add24, %4
  %add29 = add i32 %add, %n
  %idxprom30 = zext i32 %add29 to i64
  %arrayidx31 = getelementptr inbounds nuw float, ptr addrspace(1) %before, i64 %idxprom30
  %5 = load float, ptr addrspace(1) %arrayidx31, align 4, !tbaa !16
  %add32 = fadd float %add28, %5
  %mul33 = fmul float %add32, 1.250000e-01
  %6 = tail call float @llvm.fmuladd.f32(float %1, float 5.000000e-01, float %mul33)
  br label %if.end

if.end:                                           ; preds = %if.else, %if.then
  %idxprom15.sink = phi i64 [ %idxprom15, %if.else ], [ %idxprom, %if.then ]
  %.sink = phi float [ %6, %if.else ], [ %0, %if.then ]
  %arrayidx35 = getelementptr inbounds nuw float, ptr addrspace(1) %after, i64 %idxprom15.sink
  store float %.sink, ptr addrspace(1) %arrayidx35, align 4, !tbaa !16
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
!7 = !{i32 0, i32 1, i32 1}
!8 = !{!"none", !"none", !"none"}
!9 = !{!"uint", !"float*", !"float*"}
!10 = !{!"", !"restrict const", !"restrict"}
!11 = !{!12}
!12 = distinct !{!12, !13, !"__clang_ocl_kern_imp_stencil: %before"}
!13 = distinct !{!13, !"__clang_ocl_kern_imp_stencil"}
!14 = !{!15}
!15 = distinct !{!15, !13, !"__clang_ocl_kern_imp_stencil: %after"}
!16 = !{!17, !17, i64 0}
!17 = !{!"float", !5, i64 0}
