import "./common.css";

const PATHS = {
  logo: "M12 2l8.7 5v10L12 22l-8.7-5V7zM12 7l5 8.5H7zM12 2v5M3.3 7H20.7L17 15.5l3.7 1.5M3.3 7L7 15.5 3.3 17M7 15.5l5 6.5 5-6.5",
  close: "M6 6l12 12M18 6L6 18",
  down: "M7 10l5 5 5-5",
  bell: "M5 17h14l-1.5-3v-4a5.5 5.5 0 00-11 0v4zM10 21h4",
  muted: "M5 17h14l-1.5-3v-4a5.5 5.5 0 00-11 0v4zM10 21h4M3 3l18 18",
  keys: "M2 6h20v12H2zM6 10h.01M10 10h.01M14 10h.01M18 10h.01M8 14h8",
  people: "M9 11a3.5 3.5 0 100-7 3.5 3.5 0 000 7zM2 20a7 6 0 0114 0M16 4.5a3.5 3.5 0 010 6M19 15a7 6 0 013 5",
};

export function Icon({ name }: { name: keyof typeof PATHS }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
