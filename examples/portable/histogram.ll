; ModuleID = 'histogram.cl'
source_filename = "histogram.cl"
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-n8:16:32:64-G1"
target triple = "spirv64"

@histogram.bins = internal addrspace(3) global [256 x i32] undef, align 4

; Function Attrs: convergent norecurse nounwind
define spir_kernel void @histogram(i32 noundef %n, ptr addrspace(1) noalias noundef readonly align 4 captures(none) %words, ptr addrspace(1) noalias noundef align 4 %counts) local_unnamed_addr #0 !kernel_arg_addr_space !7 !kernel_arg_access_qual !8 !kernel_arg_type !9 !kernel_arg_base_type !9 !kernel_arg_type_qual !10 {
entry:
  tail call void @llvm.experimental.noalias.scope.decl(metadata !11)
  %call.i = tail call spir_func i64 @_Z12get_local_idj(i32 noundef 0) #5
  %idxprom.i = and i64 %call.i, 4294967295
  %arrayidx.i = getelementptr inbounds nuw i32, ptr addrspace(3) @histogram.bins, i64 %idxprom.i
  store i32 0, ptr addrspace(3) %arrayidx.i, align 4, !tbaa !3, !noalias !14
  tail call spir_func void @_Z7barrierj(i32 noundef 1) #6, !noalias !14
  %call1.i = tail call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #5
  %i.0.i2 = trunc i64 %call1.i to i32
  %cmp.i3 = icmp ugt i32 %n, %i.0.i2
  br i1 %cmp.i3, label %for.body.i, label %__clang_ocl_kern_imp_histogram.exit

for.body.i:                                       ; preds = %entry, %for.body.i
  %i.0.in.i4 = phi i64 [ %add17.i, %for.body.i ], [ %call1.i, %entry ]
  %idxprom4.i = and i64 %i.0.in.i4, 4294967295
  %arrayidx5.i = getelementptr inbounds nuw i32, ptr addrspace(1) %words, i64 %idxprom4.i
  %0 = load i32, ptr addrspace(1) %arrayidx5.i, align 4, !tbaa !3, !alias.scope !11, !noalias !16
  %and.i = and i32 %0, 255
  %idxprom11.i = zext nneg i32 %and.i to i64
  %arrayidx12.i = getelementptr inbounds nuw i32, ptr addrspace(3) @histogram.bins, i64 %idxprom11.i
  %call13.i = tail call spir_func i32 @_Z10atomic_addPU3AS3Vjj(ptr addrspace(3) noundef %arrayidx12.i, i32 noundef 1) #6, !noalias !14
  %shr.i.1 = lshr i32 %0, 8
  %and.i.1 = and i32 %shr.i.1, 255
  %idxprom11.i.1 = zext nneg i32 %and.i.1 to i64
  %arrayidx12.i.1 = getelementptr inbounds nuw i32, ptr addrspace(3) @histogram.bins, i64 %idxprom11.i.1
  %call13.i.1 = tail call spir_func i32 @_Z10atomic_addPU3AS3Vjj(ptr addrspace(3) noundef %arrayidx12.i.1, i32 noundef 1) #6, !noalias !14
  %shr.i.2 = lshr i32 %0, 16
  %and.i.2 = and i32 %shr.i.2, 255
  %idxprom11.i.2 = zext nneg i32 %and.i.2 to i64
  %arrayidx12.i.2 = getelementptr inbounds nuw i32, ptr addrspace(3) @histogram.bins, i64 %idxprom11.i.2
  %call13.i.2 = tail call spir_func i32 @_Z10atomic_addPU3AS3Vjj(ptr addrspace(3) noundef %arrayidx12.i.2, i32 noundef 1) #6, !noalias !14
  %shr.i.3 = lshr i32 %0, 24
  %idxprom11.i.3 = zext nneg i32 %shr.i.3 to i64
  %arrayidx12.i.3 = getelementptr inbounds nuw i32, ptr addrspace(3) @histogram.bins, i64 %idxprom11.i.3
  %call13.i.3 = tail call spir_func i32 @_Z10atomic_addPU3AS3Vjj(ptr addrspace(3) noundef %arrayidx12.i.3, i32 noundef 1) #6, !noalias !14
  %call15.i = tail call spir_func i64 @_Z15get_global_sizej(i32 noundef 0) #5
  %add17.i = add i64 %call15.i, %idxprom4.i
  %i.0.i = trunc i64 %add17.i to i32
  %cmp.i = icmp ugt i32 %n, %i.0.i
  br i1 %cmp.i, label %for.body.i, label %__clang_ocl_kern_imp_histogram.exit

__clang_ocl_kern_imp_histogram.exit:              ; preds = %for.body.i, %entry
  tail call spir_func void @_Z7barrierj(i32 noundef 1) #6, !noalias !14
  %arrayidx21.i = getelementptr inbounds nuw i32, ptr addrspace(1) %counts, i64 %idxprom.i
  %1 = load i32, ptr addrspace(3) %arrayidx.i, align 4, !tbaa !3, !noalias !14
  %call24.i = tail call spir_func i32 @_Z10atomic_addPU3AS1Vjj(ptr addrspace(1) noundef %arrayidx21.i, i32 noundef %1) #6, !noalias !11
  ret void
}

; Function Attrs: alwaysinline convergent norecurse nounwind
define spir_func void @__clang_ocl_kern_imp_histogram(i32 noundef %n, ptr addrspace(1) noalias noundef readonly align 4 captures(none) %words, ptr addrspace(1) noalias noundef align 4 %counts) local_unnamed_addr #1 !kernel_arg_addr_space !7 !kernel_arg_access_qual !8 !kernel_arg_type !9 !kernel_arg_base_type !9 !kernel_arg_type_qual !10 {
entry:
  %call = tail call spir_func i64 @_Z12get_local_idj(i32 noundef 0) #5
  %idxprom = and i64 %call, 4294967295
  %arrayidx = getelementptr inbounds nuw i32, ptr addrspace(3) @histogram.bins, i64 %idxprom
  store i32 0, ptr addrspace(3) %arrayidx, align 4, !tbaa !3
  tail call spir_func void @_Z7barrierj(i32 noundef 1) #6
  %call1 = tail call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #5
  %i.032 = trunc i64 %call1 to i32
  %cmp33 = icmp ugt i32 %n, %i.032
  br i1 %cmp33, label %for.body, label %for.cond.cleanup

for.cond.cleanup:                                 ; preds = %for.body, %entry
  tail call spir_func void @_Z7barrierj(i32 noundef 1) #6
  %arrayidx21 = getelementptr inbounds nuw i32, ptr addrspace(1) %counts, i64 %idxprom
  %0 = load i32, ptr addrspace(3) %arrayidx, align 4, !tbaa !3
  %call24 = tail call spir_func i32 @_Z10atomic_addPU3AS1Vjj(ptr addrspace(1) noundef %arrayidx21, i32 noundef %0) #6
  ret void

for.body:                                         ; preds = %entry, %for.body
  %i.0.in34 = phi i64 [ %add17, %for.body ], [ %call1, %entry ]
  %idxprom4 = and i64 %i.0.in34, 4294967295
  %arrayidx5 = getelementptr inbounds nuw i32, ptr addrspace(1) %words, i64 %idxprom4
  %1 = load i32, ptr addrspace(1) %arrayidx5, align 4, !tbaa !3
  %and = and i32 %1, 255
  %idxprom11 = zext nneg i32 %and to i64
  %arrayidx12 = getelementptr inbounds nuw i32, ptr addrspace(3) @histogram.bins, i64 %idxprom11
  %call13 = tail call spir_func i32 @_Z10atomic_addPU3AS3Vjj(ptr addrspace(3) noundef %arrayidx12, i32 noundef 1) #6
  %shr.1 = lshr i32 %1, 8
  %and.1 = and i32 %shr.1, 255
  %idxprom11.1 = zext nneg i32 %and.1 to i64
  %arrayidx12.1 = getelementptr inbounds nuw i32, ptr addrspace(3) @histogram.bins, i64 %idxprom11.1
  %call13.1 = tail call spir_func i32 @_Z10atomic_addPU3AS3Vjj(ptr addrspace(3) noundef %arrayidx12.1, i32 noundef 1) #6
  %shr.2 = lshr i32 %1, 16
  %and.2 = and i32 %shr.2, 255
  %idxprom11.2 = zext nneg i32 %and.2 to i64
  %arrayidx12.2 = getelementptr inbounds nuw i32, ptr addrspace(3) @histogram.bins, i64 %idxprom11.2
  %call13.2 = tail call spir_func i32 @_Z10atomic_addPU3AS3Vjj(ptr addrspace(3) noundef %arrayidx12.2, i32 noundef 1) #6
  %shr.3 = lshr i32 %1, 24
  %idxprom11.3 = zext nneg i32 %shr.3 to i64
  %arrayidx12.3 = getelementptr inbounds nuw i32, ptr addrspace(3) @histogram.bins, i64 %idxprom11.3
  %call13.3 = tail call spir_func i32 @_Z10atomic_addPU3AS3Vjj(ptr addrspace(3) noundef %arrayidx12.3, i32 noundef 1) #6
  %call15 = tail call spir_func i64 @_Z15get_global_sizej(i32 noundef 0) #5
  %add17 = add i64 %call15, %idxprom4
  %i.0 = trunc i64 %add17 to i32
  %cmp = icmp ugt i32 %n, %i.0
  br i1 %cmp, label %for.body, label %for.cond.cleanup
}

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare spir_func i64 @_Z12get_local_idj(i32 noundef) local_unnamed_addr #2

; Function Attrs: convergent nounwind
declare spir_func void @_Z7barrierj(i32 noundef) local_unnamed_addr #3

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare spir_func i64 @_Z13get_global_idj(i32 noundef) local_unnamed_addr #2

; Function Attrs: convergent nounwind
declare spir_func i32 @_Z10atomic_addPU3AS3Vjj(ptr addrspace(3) noundef, i32 noundef) local_unnamed_addr #3

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare spir_func i64 @_Z15get_global_sizej(i32 noundef) local_unnamed_addr #2

; Function Attrs: convergent nounwind
declare spir_func i32 @_Z10atomic_addPU3AS1Vjj(ptr addrspace(1) noundef, i32 noundef) local_unnamed_addr #3

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: readwrite)
declare void @llvm.experimental.noalias.scope.decl(metadata) #4

attributes #0 = { convergent norecurse nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="true" }
attributes #1 = { alwaysinline convergent norecurse nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="true" }
attributes #2 = { convergent mustprogress nofree nounwind willreturn memory(none) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #3 = { convergent nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #4 = { nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: readwrite) }
attributes #5 = { convergent nounwind willreturn memory(none) }
attributes #6 = { convergent nounwind }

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
!9 = !{!"uint", !"uint*", !"uint*"}
!10 = !{!"", !"restrict const", !"restrict"}
!11 = !{!12}
!12 = distinct !{!12, !13, !"__clang_ocl_kern_imp_histogram: %words"}
!13 = distinct !{!13, !"__clang_ocl_kern_imp_histogram"}
!14 = !{!12, !15}
!15 = distinct !{!15, !13, !"__clang_ocl_kern_imp_histogram: %counts"}
!16 = !{!15}
