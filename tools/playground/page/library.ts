// What the library tells the page. module/description.cpp writes these shapes.

/** include/eddy/graph/node.hpp explains each of these, and the members below. */
export type ArgumentRole = 'none' | 'input' | 'vectors' | 'zoom' | 'frequency' | 'period' | 'length' | 'place' | 'displacement'
    | 'shape' | 'solid' | 'time' | 'gain' | 'detail' | 'knot';
export type NodeRole = 'none' | 'noise' | 'scale' | 'churn' | 'curl' | 'speed' | 'ball';

export interface Argument {
    name: string;
    kind: 'field' | 'scalar_field' | 'number' | 'vector' | 'per_axis' | 'seed' | 'flag' | 'word' | 'data' | 'list' | 'node';
    help: string;
    fallback: number | null;
    low: number | null;
    high: number | null;
    words: string[];
    optional: boolean;
    byName: boolean;
    repeats: boolean;
    role: ArgumentRole;
    first: number;
    share: number;
}

export interface NodeInfo {
    name: string;
    otherNames: string[];
    role: NodeRole;
    help: string;
    group: string;
    fewestDimensions: number;
    spelling: 'function' | 'infix' | 'prefix' | 'constant' | 'list';
    arguments: Argument[];
}

export interface Extent {
    from: number;
    to: number;
}

/** An expression comes after its operands. Its extent includes the round brackets that enclose it. */
export interface Expression extends Extent {
    form: 'number' | 'word' | 'parameter' | 'name' | 'list' | 'call';
    node: string;
    /** Where its name or its operator is. */
    at: number;
    /** For a name, the definition that it stands for. */
    target: number;
    /** An argument that is left out is -1. */
    operands: number[];
    /** Its value, if that is a number or a vector. */
    numbers: number[];
}

/** A field at points of some dimensions. The width is 0 for a scalar. */
export interface Shape {
    dimensions: number;
    width: number;
}

export interface Definition {
    name: string;
    at: number;
    root: number;
    used: boolean;
    written: Extent | null;
    shapes: Shape[];
}

/** The first definition and the first parameter are `time`, whether or not the text declares it. */
export interface GraphDocument {
    expressions: Expression[];
    definitions: Definition[];
    parameters: { definition: number; value: number; low: number; high: number }[];
    seed: Extent | null;
    /** Where a new first statement would go. */
    start: number;
}

/** The line is 0 if the cause has no place in the text. */
export interface Problem {
    line: number;
    column: number;
    cause: string;
}

export interface Reading {
    problem: Problem | null;
    document: GraphDocument | null;
}

export interface FieldFacts {
    components: number;
    low: number | null;
    high: number | null;
    /** The side of its coarsest noise's cells, or 0. */
    largestCell: number;
}

export type Triple = [number, number, number];

/** Sample i lies at origin + (first + i) * step. */
export interface Grid {
    size: Triple;
    first: Triple;
    origin: Triple;
    step: number;
}

export const languages = ['C++', 'GLSL', 'HLSL', 'WGSL'] as const;
export type Language = (typeof languages)[number];

export const causeOf = (error: unknown) => (error instanceof Error ? error.message : String(error));
export const unplaced = (cause: string): Problem => ({ line: 0, column: 0, cause });
export const inWords = ({ line, column, cause }: Problem) => (line > 0 ? `Line ${line}, column ${column}: ${cause}` : cause);
