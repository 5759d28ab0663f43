package dev.wavesmith.ir;

import org.jspecify.annotations.Nullable;

/** A variable at module level. */
public final class GlobalVariable extends GlobalValue {
    private @Nullable Constant initializer;
    private boolean constant;
    private boolean externallyInitialized;
    private @Nullable String threadLocalModel;

    GlobalVariable(IrModule module, String name, Type valueType, int addressSpace) {
        super(module, name, valueType, addressSpace);
    }

    public @Nullable Constant initializer() {
        return initializer;
    }

    public void setInitializer(@Nullable Constant initializer) {
        this.initializer = initializer;
    }

    @Override
    public boolean isDeclaration() {
        return initializer == null;
    }

    /** Whether it is never written. */
    public boolean isConstant() {
        return constant;
    }

    public void setConstant(boolean constant) {
        this.constant = constant;
    }

    public boolean isExternallyInitialized() {
        return externallyInitialized;
    }

    public void setExternallyInitialized(boolean externallyInitialized) {
        this.externallyInitialized = externallyInitialized;
    }

    /** Null unless the variable is {@code thread_local}; empty for the default model. */
    public @Nullable String threadLocalModel() {
        return threadLocalModel;
    }

    public void setThreadLocalModel(@Nullable String threadLocalModel) {
        this.threadLocalModel = threadLocalModel;
    }
}
