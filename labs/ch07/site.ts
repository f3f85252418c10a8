import { appendFileSync, readFileSync } from "node:fs";

export interface Post {
  url: string;
  text: string;
  /** Whatever the sender chose to file the post under. */
  reference: string;
}

/** A fake blog. It publishes whatever it is sent, however often, and nothing can be taken back. */
export interface Site {
  publish(text: string, reference: string): Post;
  posts(): Post[];
}

function siteOver(posts: () => Post[], add: (post: Post) => void): Site {
  return {
    posts,
    publish(text, reference) {
      const post = { url: `/posts/${posts().length + 1}`, text, reference };
      add(post);
      return post;
    },
  };
}

export function memorySite(): Site {
  const posts: Post[] = [];
  return siteOver(
    () => [...posts],
    (post) => posts.push(post),
  );
}

/** A site that outlives the process that posts to it. */
export function fileSite(path: string): Site {
  const lines = () => readFileSync(path, { encoding: "utf8", flag: "a+" }).split("\n").filter(Boolean);
  return siteOver(
    () => lines().map((line) => JSON.parse(line)),
    (post) => appendFileSync(path, `${JSON.stringify(post)}\n`),
  );
}
