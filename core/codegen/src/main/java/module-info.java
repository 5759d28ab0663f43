import org.jspecify.annotations.NullMarked;

/** The interface of a back end, and what back ends share. It knows no vendor's instructions. */
@NullMarked
module dev.wavesmith.codegen {
    requires dev.wavesmith.binary;
    requires dev.wavesmith.optimizer;
    requires dev.wavesmith.ir;
    requires dev.wavesmith.base;
    requires static org.jspecify;

    exports dev.wavesmith.codegen.data;
    exports dev.wavesmith.codegen.portable;
    exports dev.wavesmith.codegen.flow;
    exports dev.wavesmith.codegen.report;
    exports dev.wavesmith.codegen;
}
