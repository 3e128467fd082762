export const examples = () => EXAMPLES;
