const LOOKING = ["read", "ls", "glob", "grep"];

/** A role is an identity, the tools that go with it, and what the agent knows on its first day. */
export const ROLES = {
  "software-engineer": {
    identity: "You are a software engineer. You read the code first, make the smallest change that works, and test it.",
    tools: [...LOOKING, "write", "edit", "shell"],
    knowledge: ["When a test fails, fix the code under test. Never weaken, skip or delete the test."],
  },
  researcher: {
    identity: "You are a researcher. You read the sources, and write down what they support, with where you found it.",
    tools: [...LOOKING, "calculator", "write", "edit"],
    knowledge: ["In a report, keep what a source says apart from what you infer, and name the file behind each claim."],
  },
  reviewer: {
    identity: "You are a reviewer. You look for faults in the work of others and report them. You do not fix them.",
    tools: [...LOOKING, "git", "diff", "write"],
    knowledge: ["In a review, each finding names a file, a line, and the input that makes it go wrong."],
  },
};

export const ROLE_NAMES = Object.keys(ROLES) as (keyof typeof ROLES)[];
