// The bundler turns these files into modules.
declare module '*.eddy' {
    const text: string;
    export default text;
}
declare module '*.css';
